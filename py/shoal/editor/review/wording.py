"""Proposals in the person's words."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from shoal.model.folders import ROOTS
from shoal.model.groups import UNSORTED
from shoal.model.library import Changes, Library
from shoal.model.proposals import ABOUT_GROUPS, Proposal, Why
from shoal.model.tree import UNSORTED_NAME, Tree
from shoal.model.wording import as_path, counted

TRASH = "Trash"
TOP_LEVEL = "Top level"


class KindWords(Struct, frozen=True):
    title: str
    reason: str  # for a proposal that gives none
    deed: str  # what accepting does, with {} for the count and its noun
    noun: str = "link"


KINDS = {
    Why.HEAP: KindWords("Heap", "Its folder has no topic", "sort {} out of heaps"),
    Why.STRAY: KindWords("Stray", "More like the links there", "move {}", "stray link"),
    Why.SIMILAR: KindWords("Similar", "Like those you moved", "move {}", "similar link"),
    Why.DOUBTFUL: KindWords("Doubtful", "Shoal is not sure", "confirm {}", "doubtful filing"),
    Why.TWIN: KindWords("Twin", "The same folder twice", "merge {}", "twin folder"),
    Why.OVERGROWN: KindWords("Overgrown", "Long", "split {}", "overgrown folder"),
    Why.VAGUE: KindWords("Vague name", "The name says little", "rename {}", "folder"),
    Why.AREA: KindWords("Area", "One of many side by side", "gather {} under areas", "folder"),
    Why.DUPLICATE: KindWords("Duplicate", "The same page", "merge {}", "duplicate"),
    Why.JUNK: KindWords("Junk", "Of no lasting use", "remove {}", "junk link"),
    Why.DELETED: KindWords("Deleted", "Deleted in the browser", "remove {} deleted in the browser"),
    Why.DEAD: KindWords("Dead", "The page is gone", "remove {}", "dead link"),
    Why.MOVED: KindWords("Moved", "The page has moved", "update {}", "moved link"),
}


class Description(Struct, frozen=True):
    title: str
    detail: str
    was: str
    goes: str
    reason: str


def describe(library: Library, tree: Tree, proposal: Proposal) -> Description:
    subject, reason = proposal.subject, proposal.reason or KINDS[proposal.why].reason
    goes = destination(library, tree, proposal)
    if proposal.why in ABOUT_GROUPS:
        was = as_path(tree.names(proposal.source)) or TOP_LEVEL
        return Description(
            tree.name(subject), counted(tree.size(subject), "link"), was, goes, reason
        )
    item = library.items[subject]
    was = _place(tree, tree.group_of(subject))
    if proposal.why == Why.DOUBTFUL:
        was = next((as_path(f.topic) for f in item.folders if f.topic), "Loose")
    return Description(item.label, item.url or "", was, goes, reason)


def destination(library: Library, tree: Tree, proposal: Proposal) -> str:
    match proposal.why:
        case Why.JUNK | Why.DELETED | Why.DEAD:
            return TRASH
        case Why.MOVED:
            return proposal.url
        case Why.DUPLICATE:
            return f"Merge into {library.items[proposal.target].url}"
        case Why.TWIN:
            return f"Merge into {_place(tree, proposal.target)}"
        case Why.VAGUE:
            return f"Rename to {proposal.name}"
        case Why.OVERGROWN:
            return "Into " + ", ".join(f"{p.name} ({len(p.items):,})" for p in proposal.parts)
        case Why.DOUBTFUL if proposal.target == UNSORTED:
            return "Stays unsorted"
        case _ if proposal.path:
            return as_path([*tree.names(proposal.target), *proposal.path]) + " (new)"
        case _:
            return _place(tree, proposal.target)


def deeds(proposals: Iterable[Proposal]) -> str:
    """What accepting them does, as "merge 3 duplicates and rename 1 folder"."""
    counts = Counter(proposal.why for proposal in proposals)
    return _listed(
        [
            kind.deed.format(counted(counts[why], kind.noun))
            for why, kind in KINDS.items()
            if counts[why]
        ]
    )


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
    groups = [g for key, g in library.groups.items() if before.groups.get(key, g) is None]
    folders = (library.groups.keys() & library.folders.keys()) - set(ROOTS)
    kept = sum(group.id in folders for group in groups)
    made = sum(not group.by_person and group.id not in library.folders for group in groups)
    are_all = kept == len(folders) > 1
    parts = {
        f"kept your {kept:,} folders" if are_all else f"kept {counted(kept, 'new folder')}": kept,
        f"filed {counted(filed, 'loose item' if folders else 'item')}": filed,
        f"made {counted(made, 'group')}": made,
        f"left {unsorted:,} unsorted": unsorted,
    }
    return _listed([text for text, number in parts.items() if number])


def _place(tree: Tree, group: str) -> str:
    return as_path(tree.names(group)) or UNSORTED_NAME


def _listed(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
