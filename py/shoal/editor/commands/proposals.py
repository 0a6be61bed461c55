"""Accepting and refusing proposals. Any number of them make one change."""

from collections.abc import Iterable
from typing import assert_never

from shoal.editor.commands import groups, items
from shoal.editor.commands.duplicates import change_address, merge_duplicate
from shoal.model.groups import UNSORTED
from shoal.model.library import Changes, Library
from shoal.model.open_proposals import stands, was_refused
from shoal.model.proposals import Proposal, Why
from shoal.model.tree import Tree

# Links move before their folders do, and a folder is merged away only once it has been worked on.
_ORDER = (
    *(Why.STRAY, Why.SIMILAR, Why.HEAP, Why.DOUBTFUL, Why.OVERGROWN),
    *(Why.DUPLICATE, Why.MOVED, Why.DEAD, Why.JUNK, Why.DELETED),
    *(Why.VAGUE, Why.TWIN, Why.AREA),
)


def accept(library: Library, proposals: Iterable[Proposal], now: int) -> Changes:
    """One that has lapsed, even through another of these, is passed over."""
    draft = _Acceptance(library, now)
    heaps = set()
    for proposal in sorted(proposals, key=lambda each: _ORDER.index(each.why)):
        if _is_open(draft.library, proposal):
            draft.carry_out(proposal)
            if proposal.key in library.proposals:
                draft.changes.proposals[proposal.key] = None
            if proposal.why == Why.HEAP:
                heaps.add(proposal.source)
    if heaps:
        draft.changes.groups.update(dict.fromkeys(_emptied(draft.library, heaps)))
    return draft.changes


def refuse(library: Library, proposals: Iterable[Proposal]) -> Changes:
    """Nothing moves, except that a doubtful filing is taken back."""
    changes = Changes()
    for proposal in proposals:
        if not _is_open(library, proposal):
            continue
        if proposal.why == Why.DOUBTFUL:
            changes.update(groups.move_items(library, [proposal.subject], UNSORTED))
        else:
            changes.proposals[proposal.key] = Proposal(
                proposal.why,
                proposal.subject,
                source=proposal.source,
                target=proposal.target,
                refused=True,
            )
    return changes


def forget_refusals(library: Library) -> Changes:
    return Changes(proposals={key: None for key, p in library.proposals.items() if p.refused})


def _is_open(library: Library, proposal: Proposal) -> bool:
    return stands(library, proposal) and not was_refused(library, proposal)


def _emptied(library: Library, heaps: set[str]) -> set[str]:
    """Those that hold no item, subgroup, bookmarklet or second entry of a link."""
    used = {filing.group for filing in library.filings.values()}
    used.update(group.parent for group in library.groups.values())
    used.update(place.folder for item in library.items.values() for place in item.places[1:])
    used.update(place.folder for extra in library.extras.values() for place in extra.places)
    return (heaps & library.groups.keys()) - used


class _Acceptance:
    """A copy of the library, in which each proposal meets the result of those before it."""

    def __init__(self, library: Library, now: int) -> None:
        self.library, self.changes = library.copy(), Changes()
        self._now = now
        self._made: dict[tuple[str, str], str] = {}

    def make(self, changes: Changes) -> None:
        self.library.apply(changes)
        self.changes.update(changes)

    def carry_out(self, proposal: Proposal) -> None:
        library, subject = self.library, proposal.subject
        match proposal.why:
            case Why.STRAY | Why.SIMILAR | Why.HEAP | Why.DOUBTFUL:
                self.make(groups.move_items(library, [subject], self._destination(proposal)))
            case Why.DUPLICATE:
                self.make(merge_duplicate(library, proposal.target, subject, self._now))
            case Why.MOVED:
                self.make(change_address(library, subject, proposal.url, self._now))
            case Why.DEAD | Why.JUNK | Why.DELETED:
                self.make(items.remove(library, [subject], self._now))
            case Why.OVERGROWN:
                self._split(proposal)
            case Why.VAGUE:
                self._or_merge(subject, proposal.source, proposal.name)
            case Why.TWIN:
                if subject not in Tree(library).paths[proposal.target]:
                    self.make(groups.merge(library, subject, proposal.target))
            case Why.AREA:
                self._or_merge(subject, self._destination(proposal), library.groups[subject].name)
            case _:
                assert_never(proposal.why)

    def _split(self, proposal: Proposal) -> None:
        """Items that have left the group since stay where they are."""
        filings, group = self.library.filings, proposal.subject
        for part in proposal.parts:
            if keys := [
                key for key in part.items if key in filings and filings[key].group == group
            ]:
                self.make(groups.move_items(self.library, keys, self._child(group, part.name)))

    def _or_merge(self, group: str, parent: str, name: str) -> None:
        """Give a group this place and name, or merge it into the one that has them by now."""
        library = self.library
        if group in Tree(library).paths[parent]:
            return
        if (twin := groups.named(library, parent, name)) and twin != group:
            self.make(groups.merge(library, group, twin))
        elif parent == library.groups[group].parent:
            self.make(groups.rename(library, group, name))
        else:
            self.make(groups.move_group(library, group, parent))

    def _destination(self, proposal: Proposal) -> str:
        group = proposal.target
        for name in proposal.path:
            group = self._child(group, name)
        return group

    def _child(self, parent: str, name: str) -> str:
        """The group of that name, which is made if there is none."""
        if self._made.get((parent, name)) not in self.library.groups:
            self._made[parent, name], changes = groups.ensure(self.library, parent, name)
            self.make(changes)
        return self._made[parent, name]
