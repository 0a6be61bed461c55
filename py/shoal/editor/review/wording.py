"""Proposals in the person's words."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from shoal.language.wording import as_path, counted, listed
from shoal.model.folders import ROOTS, UNSORTED, UNSORTED_NAME
from shoal.model.library import Changes, Library
from shoal.model.proposals import Effect, Proposal, Why
from shoal.tree.groups import Tree

TRASH = "Trash"
TOP_LEVEL = "Top level"


class Description(Struct, frozen=True):
    title: str
    detail: str
    was: str
    goes: str
    reason: str


def describe(library: Library, tree: Tree, proposal: Proposal) -> Description:
    subject, reason = proposal.subject, proposal.reason or proposal.why.reason
    goes = destination(library, tree, proposal)
    if proposal.why.is_about_folder:
        was = as_path(tree.names(proposal.source)) or TOP_LEVEL
        return Description(
            tree.name(subject), counted(len(tree.entries(subject)), "link"), was, goes, reason
        )
    item = library.items[subject]
    was = _place(tree, tree.group_of(subject))
    if proposal.why == Why.DOUBTFUL:
        was = next((as_path(f.topic) for f in item.was_in if f.topic), "Loose")
    return Description(item.label, item.url or "", was, goes, reason)


def destination(library: Library, tree: Tree, proposal: Proposal) -> str:
    match proposal.why.effect:
        case Effect.TRASH:
            return TRASH
        case Effect.NEW_ADDRESS:
            return proposal.url
        case Effect.MERGE_LINKS:
            return f"Merge into {library.items[proposal.target].url}"
        case Effect.MERGE_FOLDERS:
            return f"Merge into {_place(tree, proposal.target)}"
        case Effect.RENAME_FOLDER:
            return f"Rename to {proposal.name}"
        case Effect.SPLIT_FOLDER:
            return "Into " + ", ".join(f"{p.name} ({len(p.items):,})" for p in proposal.parts)
        case _ if proposal.why == Why.DOUBTFUL and proposal.target == UNSORTED:
            return "Stays unsorted"
        case _ if proposal.path:
            return as_path([*tree.names(proposal.target), *proposal.path]) + " (new)"
        case _:
            return _place(tree, proposal.target)


def deeds(proposals: Iterable[Proposal]) -> str:
    """What accepting them does, as "merge 3 duplicates and rename 1 folder"."""
    counts = Counter(proposal.why for proposal in proposals)
    parts = []
    for why in sorted(counts, key=lambda why: (why.effect.value, why)):
        verb, noun, rest = re.split("[{}]", why.deed)
        parts.append(verb + counted(counts[why], noun) + rest)
    return listed(parts)


def accept_all_text(waiting: Sequence[Proposal]) -> str:
    safe = [proposal for proposal in waiting if proposal.safe]
    rest = len(waiting) - len(safe)
    if not safe:
        return f"{counted(rest, 'proposal is', 'proposals are')} for you to judge."
    left = f" It leaves {counted(rest, 'other proposal')} for you to judge." if rest else ""
    return f"Accept all will {deeds(safe)}.{left}"


def import_deeds(before: Changes, library: Library) -> str:
    """What an import did with the links and folders that it added. `before` would undo it."""
    filings = (library.filings.get(key) for key, old in before.items.items() if old is None)
    homes = [filing.group for filing in filings if filing and not filing.by_person]
    unsorted = homes.count(UNSORTED)
    filed = len(homes) - unsorted
    groups = [g for key, g in library.groups.items() if before.folders.get(key, g) is None]
    folders = {key for key, group in library.groups.items() if group.is_imported} - set(ROOTS)
    kept = sum(group.id in folders for group in groups)
    made = sum(not (group.by_person or group.is_imported) for group in groups)
    are_all = kept == len(folders) > 1
    parts = {
        f"kept your {kept:,} folders" if are_all else f"kept {counted(kept, 'new folder')}": kept,
        f"filed {counted(filed, 'loose item' if folders else 'item')}": filed,
        f"made {counted(made, 'group')}": made,
        f"left {unsorted:,} unsorted": unsorted,
    }
    return listed([text for text, number in parts.items() if number])


def _place(tree: Tree, group: str) -> str:
    return as_path(tree.names(group)) or UNSORTED_NAME
