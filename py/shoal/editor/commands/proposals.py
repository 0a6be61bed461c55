"""Accepting and refusing proposals. Any number of them make one change."""

from collections.abc import Iterable
from typing import assert_never

from msgspec.structs import replace

from shoal.editor.commands.groups import ensure, file_entries, put_inside
from shoal.model.folders import UNSORTED
from shoal.model.library import Changes, Library
from shoal.model.proposals import Effect, Proposal, Why
from shoal.tree.draft import TreeDraft, drafted
from shoal.tree.duplicates import change_address, merge_items
from shoal.tree.moving import merge_folders
from shoal.tree.open_proposals import stands, was_refused
from shoal.tree.trash import remove_items


@drafted
def accept(draft: TreeDraft, proposals: Iterable[Proposal], now: int) -> None:
    """Each meets the result of those before it. One that has lapsed by then is passed over."""
    library, heaps = draft.library, set()
    for proposal in sorted(proposals, key=lambda each: each.why.effect.value):
        if _is_open(library, proposal):
            _carry_out(draft, proposal, now)
            if proposal.key in library.proposals:
                draft.apply(Changes(proposals={proposal.key: None}))
            if proposal.why == Why.HEAP:
                heaps.add(proposal.source)
    draft.drop(*(library.groups[k] for k in heaps & library.groups.keys() if not draft.inside(k)))


@drafted
def refuse(draft: TreeDraft, proposals: Iterable[Proposal]) -> None:
    """Nothing moves, except that a doubtful filing is taken back."""
    for each in proposals:
        if not _is_open(draft.library, each):
            continue
        if each.why == Why.DOUBTFUL:
            file_entries(draft, [draft.library.filings[each.subject]], UNSORTED)
        else:
            refusal = Proposal(each.why, each.subject, source=each.source, target=each.target)
            draft.apply(Changes(proposals={each.key: replace(refusal, refused=True)}))


def forget_refusals(library: Library) -> Changes:
    return Changes(proposals={key: None for key, p in library.proposals.items() if p.refused})


def _is_open(library: Library, proposal: Proposal) -> bool:
    return stands(library, proposal) and not was_refused(library, proposal)


def _carry_out(draft: TreeDraft, proposal: Proposal, now: int) -> None:
    library, subject, effect = draft.library, proposal.subject, proposal.why.effect
    match effect:
        case Effect.MOVE_LINK:
            file_entries(draft, [library.filings[subject]], _destination(draft, proposal))
        case Effect.MERGE_LINKS:
            merge_items(draft, proposal.target, subject, now)
        case Effect.NEW_ADDRESS:
            change_address(draft, subject, proposal.url, now)
        case Effect.TRASH:
            remove_items(draft, [subject], now)
        case Effect.SPLIT_FOLDER:
            _split(draft, proposal)
        case Effect.RENAME_FOLDER:
            _or_merge(draft, subject, proposal.source, proposal.name)
        case Effect.MERGE_FOLDERS:
            if not draft.is_within(proposal.target, subject):
                merge_folders(draft, subject, proposal.target)
        case Effect.MOVE_FOLDER:
            _or_merge(draft, subject, _destination(draft, proposal), library.groups[subject].name)
        case _:
            assert_never(effect)


def _split(draft: TreeDraft, proposal: Proposal) -> None:
    """Items that have left the group since stay where they are."""
    filings, group = draft.library.filings, proposal.subject
    for part in proposal.parts:
        homes = (filings[key] for key in part.items if key in filings)
        if entries := [home for home in homes if home.group == group]:
            file_entries(draft, entries, ensure(draft, group, part.name))


def _or_merge(draft: TreeDraft, group_id: str, parent: str, name: str) -> None:
    """Give a group this place and name, or merge it into the one that has them by now."""
    group = draft.library.groups[group_id]
    if parent and draft.is_within(parent, group_id):
        return
    if (twin := draft.named(parent, name)) and twin != group_id:
        merge_folders(draft, group_id, twin)
    elif parent == group.above:
        draft.put(replace(group, name=name, by_person=True))
    else:
        put_inside(draft, group_id, parent)


def _destination(draft: TreeDraft, proposal: Proposal) -> str:
    group = proposal.target
    for name in proposal.path:
        group = ensure(draft, group, name)
    return group
