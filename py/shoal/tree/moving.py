"""Moving entries and folders, and merging folders. Nothing that an entry has is lost on the way."""

from collections.abc import Iterable

from msgspec.structs import replace

from shoal.model.errors import RefusalError
from shoal.model.folders import FIRMNESS, MAIN, TOOLBAR, Entry, Folder, Placed
from shoal.model.library import Changes, Library
from shoal.model.rules import both_texts, merged, union
from shoal.tree.draft import TreeDraft


def check_exists(library: Library, *group_ids: str) -> None:
    if any(group and group not in library.groups for group in group_ids):
        raise RefusalError("That group no longer exists.")


def check_own(library: Library, group_id: str) -> None:
    """For what cannot be done to a root."""
    check_exists(library, group_id)
    if group_id == TOOLBAR:
        raise RefusalError("The toolbar is the browser's own folder. Move its links instead.")


def unsorted_place(draft: TreeDraft, folder_id: str) -> str:
    """Where what is taken out of a folder lies loose. The toolbar is no place for that."""
    root = draft.root_of(folder_id)
    return MAIN if root == TOOLBAR else root


def moved(entry: Entry, parent: str, placed: Placed) -> Entry:
    return replace(
        entry, parent=parent, placed=placed, order=entry.order * (parent == entry.parent)
    )


def file_entries(draft: TreeDraft, entries: Iterable[Entry], group_id: str) -> None:
    """Filing one where it already is confirms it."""
    check_exists(draft.library, group_id)
    put_once(
        draft,
        (
            moved(entry, group_id or unsorted_place(draft, entry.parent), "person")
            for entry in entries
        ),
    )


def put_once(draft: TreeDraft, entries: Iterable[Entry]) -> None:
    """Put entries in their new folders. One that finds its like there becomes one with it."""
    library, arriving = draft.library, {entry.id: entry for entry in entries}
    there = {
        _likeness(entry): entry
        for item_id in {entry.item for entry in arriving.values()}
        for entry in library.entries_of(item_id)
        if entry.id not in arriving
    }
    changes = Changes()
    for entry in arriving.values():
        has_moved = entry.id in library.entries and library.entries[entry.id].parent != entry.parent
        if entry.item and has_moved and (like := there.get(_likeness(entry))):
            changes.entries[entry.id], changes.heirs[entry.id] = None, like.id
            entry = joined(like, entry)
        there[_likeness(entry)] = changes.entries[entry.id] = entry
    draft.apply(changes)


def joined(kept: Entry, other: Entry) -> Entry:
    """Two entries of one link as one, where the first is."""
    placed = max(kept.placed, other.placed, key=FIRMNESS.__getitem__)
    return replace(
        merged(kept, other, are_two=True),
        parent=kept.parent,
        placed=placed if kept.parent == other.parent else kept.placed,
        is_extra=kept.is_extra and other.is_extra,
    )


def merge_folders(draft: TreeDraft, giver_id: str, taker_id: str) -> None:
    """What it holds comes after what the other has. Subfolders of the same name merge too."""
    folders, start = draft.library.folders, draft.last_order(taker_id)
    giver, entries = folders[giver_id], []
    draft.drop(giver, heir=taker_id)
    for node in draft.inside(giver_id):
        order = node.order and start + node.order
        if isinstance(node, Entry):
            placed = "shoal" if node.doubtful else node.placed
            entries.append(replace(node, parent=taker_id, order=order, placed=placed))
        elif twin := draft.named(taker_id, node.name):
            merge_folders(draft, node.id, twin)
        else:
            draft.put(replace(node, parent=taker_id, order=order))
    put_once(draft, entries)
    taker = folders[taker_id]
    note, text = both_texts(taker.note, giver.note), both_texts(taker.text, giver.text)
    taker = replace(taker, note=note, text=text, by_person=taker.by_person or giver.by_person)
    draft.put(replace(taker, former_names=union(taker.former_names, giver.shoals_names)))


def dissolve(draft: TreeDraft, folder_id: str) -> None:
    """What it holds goes up to the folder that it is in, or is unsorted."""
    folder = draft.library.folders[folder_id]
    home, nodes = folder.above or unsorted_place(draft, folder_id), draft.inside(folder_id)
    draft.drop(folder, heir=home)
    draft.put(*(replace(n, parent=folder.parent, order=0) for n in nodes if isinstance(n, Folder)))
    put_once(draft, (moved(n, home, n.placed) for n in nodes if isinstance(n, Entry)))


def _likeness(entry: Entry) -> tuple[object, ...]:
    return entry.item, entry.parent, entry.title, entry.text, entry.uses
