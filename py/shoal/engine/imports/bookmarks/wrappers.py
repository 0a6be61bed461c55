"""Undoing what a browser does to a file that it imports.

Chrome puts it in a folder named "Imported". Chrome and Firefox both make plain folders of its
roots. And the person may have left their old bookmarks beside the imported ones.
"""

from msgspec import convert
from msgspec.structs import replace

from shoal.engine.imports.bookmarks.incoming import IncomingTree, Link
from shoal.engine.imports.bookmarks.versions import Base
from shoal.model.folders import MAIN, ROOTS, BookmarkFolder, lineage, names_of
from shoal.model.items import Folder
from shoal.readers.bookmarks.folders import WRAPPER

FEWEST_WRAPPED = 3  # with an unknown name, a wrapper must hold all of at least so many folders


def unwrap(incoming: IncomingTree, base: Base) -> None:
    shells = _shells(incoming, base)
    if not shells:
        return
    folders = incoming.folders
    wrapped = {key for key in folders if not shells.keys().isdisjoint(lineage(folders, key))}
    used = _in_use(incoming)
    for key, copies in incoming.copies.items():
        inside = [copy for copy in copies if copy.places[0].folder in wrapped]
        if inside:  # copies beyond those that the base has are left over from the old tree
            spare = max(len(base.copies.get(key, ())) - len(inside), 0)
            incoming.copies[key] = inside + [copy for copy in copies if copy not in inside][:spare]
    emptied = used - _in_use(incoming) - wrapped - set(ROOTS)

    ids = {root: root for root in ROOTS} | shells
    kept = {key: folder for key, folder in folders.items() if key in ROOTS}
    for shell, root in shells.items():
        own = kept.get(root) or BookmarkFolder(root, folders[shell].name)
        kept[root] = replace(own, separators=own.separators + folders[shell].separators)
    imported: dict[tuple[str, str], str] = {}
    for folder in sorted(folders.values(), key=lambda folder: folder.id not in wrapped):
        if folder.id in ids or folder.id in emptied or folder.parent not in ids:
            continue
        place = ids[folder.parent], folder.name
        if folder.id in wrapped:
            imported.setdefault(place, folder.id)
        ids[folder.id] = folder.id if folder.id in wrapped else imported.get(place, folder.id)
        kept.setdefault(ids[folder.id], replace(folder, parent=place[0]))
    incoming.folders = kept
    for copies in incoming.copies.values():
        copies[:] = (_moved(copy, ids[copy.places[0].folder], kept) for copy in copies)


def _shells(incoming: IncomingTree, base: Base) -> dict[str, str]:
    """The folders that stand in for a root, each with that root."""
    earlier, children = base.snapshot.folders, incoming.children()
    root_names = {earlier[key].name: key for key in ROOTS if key in earlier and key != MAIN}
    tops = {f.name for key, f in earlier.items() if f.parent in ROOTS and key not in ROOTS}
    expected = {f.name for key, f in earlier.items() if f.parent == MAIN and key not in ROOTS}
    shells = {}
    pending = [key for root in ROOTS for key in children[root] if key not in ROOTS]
    for key in pending:
        name = incoming.folders[key].name
        if name in tops:
            continue
        inner = {incoming.folders[child].name for child in children[key]}
        holds_all = (
            base.snapshot.is_export and len(expected) >= FEWEST_WRAPPED and expected <= inner
        )
        if name in root_names:
            shells[key] = root_names[name]
        elif holds_all or (WRAPPER.match(name) and _has_known_links(incoming, base, key)):
            shells[key] = MAIN
            pending += (c for c in children[key] if incoming.folders[c].name in root_names)
    return shells


def _has_known_links(incoming: IncomingTree, base: Base, folder_id: str) -> bool:
    """Whether most of it is known. Otherwise it is some other file that the person imported."""
    inside = {key for key in incoming.folders if folder_id in lineage(incoming.folders, key)}
    known = [
        key in base.copies
        for key, copies in incoming.copies.items()
        if any(copy.places[0].folder in inside for copy in copies)
    ]
    return 2 * sum(known) > len(known)


def _in_use(incoming: IncomingTree) -> set[str]:
    holders = {copy.places[0].folder for copies in incoming.copies.values() for copy in copies}
    return {step for key in holders for step in lineage(incoming.folders, key)}


def _moved(copy: Link, folder_id: str, folders: dict[str, BookmarkFolder]) -> Link:
    root = lineage(folders, folder_id)[0]
    names = tuple(filter(None, names_of(folders, folder_id)))
    path = Folder(names)
    if root != MAIN:
        path = convert({"names": (folders[root].name, *names), "root": root}, Folder)
    place = replace(copy.places[0], folder=folder_id)
    return replace(copy, places=(place,), folders=(path,) if path.names else ())
