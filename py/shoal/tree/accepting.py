"""Carrying out proposals. Any number of them make one change."""

from collections.abc import Iterable
from typing import assert_never

from msgspec.structs import replace

from shoal.model.folders import ROOTS, Entry, lineage
from shoal.model.library import Changes
from shoal.model.proposals import Effect, Proposal, Why
from shoal.tree.copies import join_entries, merge_copy
from shoal.tree.draft import TreeDraft
from shoal.tree.duplicates import change_address, merge_items
from shoal.tree.making import ensure
from shoal.tree.moving import file_entries, merge_folders
from shoal.tree.open_proposals import Relevance, was_refused
from shoal.tree.trash import remove_items


def carry_out(draft: TreeDraft, proposals: Iterable[Proposal], now: int) -> None:
    """Each meets the result of those before it. One that has lapsed by then is passed over."""
    library, relevance, left = draft.library, Relevance(draft.library), set[str]()
    for asked in sorted(proposals, key=lambda each: (each.why.effect.value, each.subject)):
        if (proposal := relevance.now(asked)) and not was_refused(library, proposal):
            if proposal.why == Why.JUNK:
                left.update(entry.parent for entry in library.entries_of(proposal.subject))
            elif proposal.why.sought and proposal.why != Why.EMPTY:
                left.add(proposal.source)
            _carry_out(draft, proposal, now)
            if proposal.key in library.proposals:
                draft.apply(Changes(proposals={proposal.key: None}))
    for folder_id in sorted(left):
        _drop_if_emptied(draft, folder_id)


def _carry_out(draft: TreeDraft, proposal: Proposal, now: int) -> None:
    library, subject, target = draft.library, proposal.subject, proposal.target
    match effect := proposal.why.effect:
        case Effect.REMOVE_FOLDER:
            draft.drop(library.folders[subject], *draft.below(subject))
        case Effect.MOVE_LINK:
            for name in proposal.path:
                target = ensure(draft, target, name)
            file_entries(draft, [library.filings[subject]], target)
        case Effect.JOIN_ENTRY:
            join_entries(draft, library.entries[target], library.entries[subject])
        case Effect.DISCARD_ENTRY:
            _discard(draft, library.entries[subject], now)
        case Effect.MERGE_LINKS:
            merge_items(draft, target, subject, now)
        case Effect.NEW_ADDRESS:
            change_address(draft, subject, proposal.url, now)
        case Effect.TRASH:
            remove_items(draft, [subject], now)
        case Effect.MERGE_COPY:
            merge_copy(draft, subject, target)
        case Effect.MERGE_FOLDERS:
            merge_folders(draft, subject, target)
        case Effect.COLLAPSE:
            _collapse(draft, subject, target, proposal.name)
        case _:
            assert_never(effect)


def _discard(draft: TreeDraft, entry: Entry, now: int) -> None:
    if len(draft.library.entries_of(entry.item)) == 1:
        remove_items(draft, [entry.item], now)
    else:
        draft.drop(entry)


def _collapse(draft: TreeDraft, first_id: str, last_id: str, name: str) -> None:
    """The last takes the place of the first, and what the others have."""
    folders = draft.library.folders
    steps, first = lineage(folders, last_id), folders[first_id]
    draft.put(
        replace(folders[last_id], parent=first.parent, order=first.order, colour=first.colour)
    )
    for step in reversed(steps[steps.index(first_id) : -1]):
        merge_folders(draft, step, last_id)
    draft.put(replace(folders[last_id], name=name))


def _drop_if_emptied(draft: TreeDraft, folder_id: str) -> None:
    while (folder := draft.library.folders.get(folder_id)) and folder_id not in ROOTS:
        rest = draft.inside(folder_id)
        if folder.note or not all(isinstance(n, Entry) and n.is_separator for n in rest):
            return
        draft.drop(folder, *rest)
        folder_id = folder.parent
