"""Ids for the nodes that a file adds. Where the library has the same thing, it is that one."""

from collections import defaultdict, deque

from shoal.model.folders import MAIN, ROOTS, TOP, UNSORTED, Entry, Folder, entry_id
from shoal.model.proposals import Why, proposal_key
from shoal.model.record import make_id
from shoal.model.sources import Snapshot
from shoal.tree.draft import TreeDraft


def join_folders(draft: TreeDraft, file: Snapshot, ids: dict[str, str], base: Snapshot) -> None:
    """A folder joins the one that has its name and place. Shoal's own may be in any root."""
    library, taken = draft.library, set(ids.values())
    there: defaultdict[tuple[str, str], deque[str]] = defaultdict(deque)
    for known in sorted(library.groups.values(), key=lambda folder: (folder.order, folder.id)):
        if known.id not in taken:
            place = known.parent if known.is_imported else known.above
            there[place, known.name if known.is_imported else known.name.casefold()].append(
                known.id
            )
    made = dict(base.folders)
    for folder in file.below():
        if isinstance(folder, Folder) and folder.id not in ids:
            parent = library.heir(library.folders, ids[folder.parent]) or ids[folder.parent]
            above = TOP if parent in ROOTS else parent
            namesakes = there[parent, folder.name] or there[above, folder.name.casefold()]
            ids[folder.id] = namesakes.popleft() if namesakes else draft.free_id(folder.id, made)
            made[ids[folder.id]] = folder


def join_entries(
    draft: TreeDraft, file: Snapshot, ids: dict[str, str], base: Snapshot, loose: set[str]
) -> None:
    """An entry joins one of its link in the same folder. Failing that, it joins one that nobody
    has filed, or that the browser had deleted; and a loose one joins any.
    """
    library = draft.library
    taken = {library.heir(library.entries, key) for key in ids.values()} if library.entries else ()
    itemless: defaultdict[str, list[Entry]] = defaultdict(list)
    for known in library.entries.values():
        if not known.item:
            itemless[known.url].append(known)
    new: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in file.entries.values():
        if entry.id not in ids:
            new[entry.item or entry.url].append(entry)
    made = dict(base.entries)
    for link, entries in new.items():
        item_id = entries[0].item and library.heir(library.items, link)
        if there := library.entries_of(item_id) if entries[0].item else itemless[link]:
            free = {entry.id: entry for entry in there if entry.id not in taken}
            _join_in_place(draft, entries, free, ids)
            is_deleted = proposal_key(Why.DELETED, item_id) in library.proposals
            _join_elsewhere(entries, free if item_id else {}, ids, loose, is_deleted=is_deleted)
        for entry in entries:
            if entry.id not in ids:
                wanted = entry_id(entry.item or make_id(link), ids.get(entry.parent, MAIN))
                ids[entry.id] = key = draft.free_id(wanted, made)
                made[key] = entry


def _join_in_place(
    draft: TreeDraft, entries: list[Entry], free: dict[str, Entry], ids: dict[str, str]
) -> None:
    library = draft.library
    by_folder: defaultdict[str, deque[str]] = defaultdict(deque)
    for known in free.values():
        by_folder[known.parent].append(known.id)
    for entry in entries:
        if there := by_folder[library.heir(library.folders, ids[entry.parent])]:
            ids[entry.id] = free.pop(there.popleft()).id


def _join_elsewhere(
    entries: list[Entry],
    free: dict[str, Entry],
    ids: dict[str, str],
    loose: set[str],
    *,
    is_deleted: bool,
) -> None:
    unfiled = [k for k, e in free.items() if is_deleted or not e.by_person or e.group == UNSORTED]
    for entry in entries:
        if entry.id not in ids and entry.id not in loose and unfiled:
            ids[entry.id] = free.pop(unfiled.pop()).id
    for entry in entries:
        if entry.id not in ids and entry.id in loose and free:
            ids[entry.id] = free.popitem()[0]
