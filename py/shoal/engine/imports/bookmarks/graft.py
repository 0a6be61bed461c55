"""The steps that bring a file's folders into a draft of the library."""

from dataclasses import dataclass, field

from msgspec import json
from msgspec.structs import replace

from shoal.engine.groups.folder_groups import group_the_folders
from shoal.engine.imports.bookmarks.follow import LOOSE, BrowserChanges, Move, follow
from shoal.engine.imports.bookmarks.incoming import IncomingTree, Link
from shoal.engine.imports.bookmarks.links import gathered, holder, real_folder
from shoal.engine.imports.bookmarks.matching import match_folders
from shoal.engine.imports.bookmarks.newer import NewerVersion
from shoal.engine.imports.bookmarks.versions import Base, earlier_versions, restore_spellings
from shoal.engine.imports.bookmarks.wrappers import unwrap
from shoal.model.folders import ROOTS, UNSORTED_FOLDER
from shoal.model.items import Extra, Item
from shoal.model.library import Library
from shoal.model.record import make_id
from shoal.model.snapshots import SeenFolder, Snapshot, next_serial
from shoal.model.wording import DAY
from shoal.readers.bookmark_tree import BookmarkTree
from shoal.readers.reading import Reading

ORDERS_PER_FILE = 2**20  # more than the entries of any file within the limits
MOST_DIGESTS = 24
OLDER = "This is an older export of bookmarks that you have, so nothing was moved or renamed."


@dataclass
class Grafted:
    updated: set[str] = field(default_factory=set)  # the links that moved or were renamed
    remarks: list[str] = field(default_factory=list)


def graft(reading: Reading, draft: Library) -> Grafted:
    """Add the file's folders, and rewrite its links so that their places are the library's."""
    if reading.tree and reading.tree.is_listing:
        _recognise_documents(reading, draft)
    incoming, tree, result = IncomingTree.of(reading), reading.tree, Grafted()
    if not incoming.folders:
        return result
    is_versioned = bool(tree and not tree.is_listing and incoming.copies)
    bases = earlier_versions(draft, incoming, tree.browser) if tree and is_versioned else []
    digest = make_id(json.encode([incoming.folders, incoming.copies])) if is_versioned else ""
    known_ids = {}
    if base := next(iter(bases), None):
        known_ids = restore_spellings(draft, incoming, base)
        unwrap(incoming, base)
    incoming.mark_overflow()
    ids = match_folders(incoming, draft, base)
    start = base.snapshot.start if base else ORDERS_PER_FILE * next_serial(draft.snapshots)
    links = {key: gathered(copies, ids, start) for key, copies in incoming.copies.items()}

    is_repeat = any(digest in snapshot.digests for snapshot in draft.snapshots.values())
    is_older = bool(base and tree and not is_repeat and _is_older(tree, base))
    if is_repeat or is_older or (tree and tree.is_listing):
        _add_only_what_is_missing(draft, incoming, ids, start, links)
        result.remarks += [OLDER] * is_older
    elif base and tree:
        _add_folders(draft, incoming, ids, start, replaces=True)
        newer = NewerVersion(draft, base, {ids[key] for key in incoming.folders}, tree.browser)
        links = newer.merge(links)
        result = Grafted(newer.updated, [newer.summary()])
    else:
        _add_folders(draft, incoming, ids, start, replaces=False)
        _file_what_gained_a_folder(draft, links)
    if tree and is_versioned and not (is_repeat or is_older):
        seen = {
            ids[key]: SeenFolder(folder.name, ids[folder.parent], folder.links)
            for key, folder in incoming.seen().items()
        }
        serial = next_serial(draft.snapshots)
        _remember(
            draft, bases, Snapshot(serial, seen, False, tree.browser, tree.latest, (digest,), start)
        )
    if tree:
        draft.icons.update(tree.icons)
    group_the_folders(draft)
    _rewrite(reading, links, known_ids)
    return result


def _recognise_documents(reading: Reading, draft: Library) -> None:
    """A listing has no ids, so an item with no address is known by its kind, title and opening."""

    def marks(item: Item) -> tuple[str, str, int | None, str]:
        return item.kind, item.title, item.date, item.text[:80]

    known = {marks(item): item for item in draft.items.values() if not item.url}
    reading.items = [
        replace(item, id=twin.id, has_body=twin.has_body)
        if (twin := known.get(marks(item))) and not item.url
        else item
        for item in reading.items
    ]


def _is_older(tree: BookmarkTree, base: Base) -> bool:
    """Only if its folders have dates of change, since links' dates go when they are deleted."""
    is_dated = any(folder.modified for folder in tree.folders.values())
    return is_dated and tree.latest < base.snapshot.latest - 1000 * DAY


def _add_folders(
    draft: Library, incoming: IncomingTree, ids: dict[str, str], start: int, replaces: bool
) -> None:
    for folder in incoming.folders.values():
        key, known = ids[folder.id], draft.folders.get(ids[folder.id])
        is_first_backup = key in ROOTS and folder.guid and not (known and known.guid)
        if key == UNSORTED_FOLDER or (known and not replaces and not is_first_backup):
            continue
        group = draft.groups.get(key)
        if group and not known and not replaces:
            draft.groups[key] = replace(group, by_person=True)
        draft.folders[key] = replace(
            folder,
            id=key,
            parent=real_folder(ids[folder.parent]),
            order=start + folder.order,
            separators=tuple(start + order for order in folder.separators),
            grouped_in=known.grouped_in if known else (),
        )


def _add_only_what_is_missing(
    draft: Library, incoming: IncomingTree, ids: dict[str, str], start: int, links: dict[str, Link]
) -> None:
    """The library has seen a later state than this file's, so known links stay as they are."""
    for key in links.keys() & (draft.items.keys() | draft.extras.keys() | draft.removed.keys()):
        links[key] = replace(links[key], places=(), folders=())
    needed = {place.folder for link in links.values() for place in link.places}
    for folder in reversed(incoming.folders.values()):
        if ids[folder.id] in needed:
            needed.add(ids[folder.parent])
    folders = {key: folder for key, folder in incoming.folders.items() if ids[key] in needed}
    _add_folders(draft, IncomingTree(folders, {}), ids, start, replaces=False)


def _file_what_gained_a_folder(draft: Library, links: dict[str, Link]) -> None:
    """A link that was loose in one file goes to the folder that another has it in."""
    moves = {
        key: Move(frozenset([LOOSE]), (holder(links[key].places[0].folder),))
        for key in links.keys() & draft.items.keys()
        if not links[key].places[0].is_loose and all(p.is_loose for p in draft.items[key].places)
    }
    if moves:
        follow(draft, BrowserChanges(moves))


def _remember(draft: Library, bases: list[Base], snapshot: Snapshot) -> None:
    """It takes the place of the earlier versions that were read. Exports may yet come back."""
    digests = snapshot.digests
    browser = snapshot.browser or next(
        (b.snapshot.browser for b in bases if b.snapshot.browser), ""
    )
    for base in bases:
        if not base.snapshot.is_export:
            digests += draft.snapshots.pop(base.key).digests
    draft.snapshots[snapshot.digests[0]] = replace(
        snapshot, browser=browser, digests=digests[:MOST_DIGESTS]
    )


def _rewrite(reading: Reading, links: dict[str, Link], known_ids: dict[str, str]) -> None:
    """A link's first entry gets all its places. The others are left only to be counted."""
    entries: list[Link] = [*reading.items, *reading.extras]
    done: set[str] = set()
    for number, entry in enumerate(entries):
        key = known_ids.get(entry.id, entry.id)
        if key in done:
            entries[number] = replace(entry, id=key, places=(), folders=())
        elif key in links:
            entries[number] = links[key]
            done.add(key)
    reading.items = [entry for entry in entries if isinstance(entry, Item)]
    reading.extras = [entry for entry in entries if isinstance(entry, Extra)]
