"""Making proposals, and telling which of them still stand."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from operator import attrgetter

from msgspec.structs import replace

from shoal.model.folders import MAIN, ROOTS, TOP, UNSORTED, lineage
from shoal.model.items import Item
from shoal.model.library import Changes, Library
from shoal.model.proposals import Effect, Proposal, Why, proposal_key

_RANKS = {why: rank for rank, why in enumerate(Why)}
_MERGES = Effect.MERGE_LINKS, Effect.MERGE_COPY, Effect.MERGE_FOLDERS


def propose(library: Library, proposals: Iterable[Proposal]) -> Changes:
    """Each replaces the subject's earlier one of its kind, unless the person refused that."""
    return Changes(proposals={p.key: p for p in proposals if not was_refused(library, p)})


def was_refused(library: Library, proposal: Proposal) -> bool:
    """To refuse merging one thing into another is also to refuse the reverse."""
    why, subject = proposal.why, proposal.subject
    reverse = why.effect in _MERGES and library.proposals.get(proposal_key(why, proposal.target))
    if reverse and reverse.refused and reverse.target == subject:
        return True
    return is_refused(library, why, subject, proposal.source)


def is_refused(library: Library, why: Why, subject: str, source: str) -> bool:
    """A refusal holds for as long as its subject stays where it was."""
    earlier = library.proposals.get(proposal_key(why, subject))
    if earlier is None or not earlier.refused:
        return False
    return _group_now(library, earlier.source) == _group_now(library, source)


def withdraw(library: Library, keys: Iterable[str]) -> Changes:
    """Take back these proposals, where they exist. Refusals stay."""
    found = (library.proposals.get(key) for key in keys)
    return Changes(proposals={each.key: None for each in found if each and not each.refused})


class Relevance:
    """Tells whether all that a proposal speaks of is still there, and as it was."""

    def __init__(self, library: Library) -> None:
        self._library = library

    def now(self, proposal: Proposal) -> Proposal | None:
        """With the groups that its own were merged into, or None if it has lapsed."""
        library, why, target = self._library, proposal.why, proposal.target
        source = _group_now(library, proposal.source)
        if why.effect is Effect.JOIN_ENTRY:
            target = library.heir(library.entries, target)
        elif why.effect is not Effect.MERGE_LINKS:
            target = _group_now(library, target)
            if target != TOP and target not in library.groups:
                return None
        if source != proposal.source or target != proposal.target:
            proposal = replace(proposal, source=source, target=target)
        if why.is_about_item:
            stands = self._item_stands(proposal)
        else:
            stands = (self._entry_stands if why.is_about_entry else self._folder_stands)(proposal)
        return proposal if stands else None

    def _item_stands(self, proposal: Proposal) -> bool:
        library, why = self._library, proposal.why
        if (item := library.items.get(proposal.subject)) is None:
            return False
        if why.effect is Effect.MERGE_LINKS:
            return proposal.target in library.items and not (proposal.safe and item.edited)
        if why.effect is not Effect.MOVE_LINK:
            return why != Why.MOVED or bool(proposal.url)
        if (home := library.filings.get(item.id)) is None or home.group != proposal.source:
            return False
        if why == Why.DOUBTFUL:
            is_open = not home.by_person and (home.doubtful or home.group == UNSORTED)
            return is_open or proposal.refused
        return proposal.target != proposal.source or bool(proposal.path)

    def _entry_stands(self, proposal: Proposal) -> bool:
        entries = self._library.entries
        if (entry := entries.get(proposal.subject)) is None or entry.group != proposal.source:
            return False
        kept = entries.get(proposal.target)
        return proposal.why == Why.BIN or bool(kept and kept != entry and kept.item == entry.item)

    def _folder_stands(self, proposal: Proposal) -> bool:
        folders, why, subject = self._library.folders, proposal.why, proposal.subject
        if (folder := folders.get(subject)) is None or folder.above != proposal.source:
            return False
        steps = lineage(folders, proposal.target or MAIN)
        if why == Why.EMPTY:
            return subject not in self._in_use
        if why == Why.CHAIN:
            return subject in steps[:-1] and all(
                self._held[step] == 1 for step in steps[steps.index(subject) : -1]
            )
        is_single = why != Why.SCATTER or self._held[subject] == 1
        return is_single and proposal.target != TOP and subject not in steps

    @cached_property
    def _entries_held(self) -> Counter[str]:
        return Counter(map(attrgetter("parent"), self._library.entries.values()))

    @cached_property
    def _held(self) -> Mapping[str, int]:
        folders = self._library.folders.values()
        return self._entries_held + Counter(folder.parent for folder in folders)

    @cached_property
    def _in_use(self) -> set[str]:
        folders = self._library.folders
        keys = [*self._entries_held, *(key for key, f in folders.items() if f.note or f.text)]
        return {step for key in keys for step in lineage(folders, key)}


def open_proposals(library: Library) -> list[Proposal]:
    """Those that wait for an answer. A subject has one at a time, the weightiest."""
    waiting = _standing(library, refused=False)
    waiting.sort(key=lambda proposal: _RANKS[proposal.why], reverse=True)
    return list({proposal.subject: proposal for proposal in waiting}.values())


def repairs(library: Library) -> list[Proposal]:
    """The open proposals, but for the guesses."""
    return [proposal for proposal in open_proposals(library) if not proposal.why.is_guess]


def refusals(library: Library) -> list[Proposal]:
    """Those that still hold anything back."""
    return _standing(library, refused=True)


def doubts(library: Library) -> list[Proposal]:
    """One for each doubtful or unsorted filing, which says to leave it as it is."""
    return [
        Proposal(Why.DOUBTFUL, key, filing.group, filing.group)
        for key, filing in library.filings.items()
        if (filing.doubtful or filing.group == UNSORTED)
        and not filing.by_person
        and is_worth_filing(library.items[key])
    ]


def is_worth_filing(item: Item) -> bool:
    """Headlines come and go, so nobody is asked about them."""
    return item.kind != "entry" or item.starred


def _standing(library: Library, *, refused: bool) -> list[Proposal]:
    chosen = (each for each in library.proposals.values() if each.refused == refused)
    return list(filter(None, map(Relevance(library).now, chosen)))


def _group_now(library: Library, group: str) -> str:
    if not group or group in library.groups:
        return group
    heir = library.heir(library.folders, group)
    return group if heir in ROOTS else heir or group
