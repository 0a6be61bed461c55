"""Undoing what a browser does to a file that it imports.

Chrome puts it in a folder named "Imported". Chrome and Firefox both make plain folders of its
roots. And the person may have left their old bookmarks beside the imported ones.
"""

from msgspec.structs import replace

from shoal.dialects.addresses import plain_address
from shoal.engine.imports.bookmarks.incoming import TreeFacts
from shoal.model.folders import MAIN, ROOTS, TOOLBAR, Entry, Folder, lineage
from shoal.model.sources import Snapshot
from shoal.readers.bookmarks.folders import WRAPPER

MOST = 0.75


def unwrapped(file: TreeFacts, base: TreeFacts) -> TreeFacts:
    """The file as it would be had the browser taken the base in as it was."""
    if not (shells := _shells(file, base)):
        return file
    folders = file.tree.folders
    wrapped = {key for key in folders if not shells.keys().isdisjoint(lineage(folders, key))}
    entries = _without_leftovers(file, base, wrapped)
    emptied = _in_use(folders, [*file.tree.entries.values()]) - _in_use(folders, entries) - wrapped
    ids = {root: root for root in ROOTS} | shells
    kept = {root: replace(folders[shell], id=root, parent=MAIN) for shell, root in shells.items()}
    kept |= {key: folder for key, folder in folders.items() if key in ROOTS}
    imported: dict[tuple[str, str], str] = {}
    for folder in sorted(folders.values(), key=lambda folder: folder.id not in wrapped):
        if folder.id in ids or folder.id in emptied or folder.parent not in ids:
            continue
        place = ids[folder.parent], folder.name
        if folder.id in wrapped:
            imported.setdefault(place, folder.id)
        ids[folder.id] = folder.id if folder.id in wrapped else imported.get(place, folder.id)
        kept.setdefault(ids[folder.id], replace(folder, parent=place[0]))
    placed = (replace(entry, parent=ids[entry.parent]) for entry in entries if entry.parent in ids)
    return TreeFacts(Snapshot(kept, {entry.id: entry for entry in placed}))


def _shells(file: TreeFacts, base: TreeFacts) -> dict[str, str]:
    """The folders that stand in for a root, each with that root. One holds most of its links."""
    earlier, children = base.tree.folders, file.tree.children
    roots = {earlier[key].name: key for key in ROOTS if key in earlier and key != MAIN}
    tops = {name for root in ROOTS for name in base.contents[root]}

    def stands_for(folder: Folder, root: str) -> bool:
        wanted = _addresses(base, root) - (_addresses(base, TOOLBAR) if root == MAIN else set())
        held = _addresses(file, folder.id)
        is_known = 2 * len(held & base.links) > len(held)
        return is_known and len(wanted & held) >= MOST * len(wanted)

    shells = {}
    pending = [n for root in ROOTS for n in children[root] if n.id not in ROOTS]
    for folder in pending:
        if not isinstance(folder, Folder) or f"\n{folder.name}" in tops:
            continue
        inner = [n for n in children[folder.id] if isinstance(n, Folder) and n.name in roots]
        held = file.contents[folder.id]
        is_wrapper = WRAPPER.match(folder.name) and 2 * len(held & tops) >= len(held)
        if folder.name in roots and stands_for(folder, roots[folder.name]):
            shells[folder.id] = roots[folder.name]
        elif (inner or is_wrapper) and stands_for(folder, MAIN):
            shells[folder.id] = MAIN
            pending += inner
    return shells


def _addresses(facts: TreeFacts, folder_id: str) -> set[str]:
    return {plain_address(entry.url) for entry in facts.tree.links(folder_id)}


def _without_leftovers(file: TreeFacts, base: TreeFacts, wrapped: set[str]) -> list[Entry]:
    """Copies of an imported link beyond those that the base has are left over from the old tree."""
    entries = []
    for address, copies in file.copies.items():
        inside = [entry for entry in copies if entry.parent in wrapped]
        spare = max(len(base.copies.get(address, ())) - len(inside), 0) if inside else None
        entries += inside + [entry for entry in copies if entry.parent not in wrapped][:spare]
    return entries


def _in_use(folders: dict[str, Folder], entries: list[Entry]) -> set[str]:
    return {step for key in {e.parent for e in entries if e.url} for step in lineage(folders, key)}
