"""A file's tree as a snapshot, and what can be told of any tree by itself."""

from collections import defaultdict
from functools import cached_property

from msgspec.structs import replace

from shoal.dialects.addresses import plain_address
from shoal.model.folders import ROOTS, TOOLBAR, Entry
from shoal.model.sources import Snapshot
from shoal.readers.reading import Reading

# No screen shows more links on a toolbar than this, even as bare icons.
SHORT_TOOLBAR = 40
KEPT_ON_A_CROWDED_TOOLBAR = 12  # about as many as a laptop shows with their titles


def tree_of(reading: Reading) -> Snapshot:
    """A table or a list gives only paths. A document's directory is no bookmark folder."""
    tree, entries = reading.tree, list(reading.tree.entries)
    placed = {entry.item for entry in entries}
    for item in reading.items:
        for path in item.was_in if item.kind == "bookmark" and item.id not in placed else ():
            parent, order = tree.folder_at(path, item.order + 1), item.order + 1
            entries.append(
                Entry(
                    f"link {len(entries)}",
                    item.id,
                    parent,
                    order=order,
                    created=1000 * (item.date or 0),
                    url=item.url or "",
                )
            )
    return Snapshot(tree.folders, {entry.id: entry for entry in entries})


def loose_links(file: Snapshot) -> set[str]:
    """The entries for Shoal to file: those in a root, but for the first on the toolbar."""
    in_roots = [entry for entry in file.entries.values() if entry.item and entry.parent in ROOTS]
    on_toolbar = sorted((e.order, e.id) for e in in_roots if e.parent == TOOLBAR)
    if len(on_toolbar) > SHORT_TOOLBAR:
        del on_toolbar[KEPT_ON_A_CROWDED_TOOLBAR:]
    return {entry.id for entry in in_roots} - {key for _, key in on_toolbar}


class TreeFacts:
    """What two trees can be compared by, whatever their ids."""

    def __init__(self, tree: Snapshot) -> None:
        self.tree = tree

    @cached_property
    def copies(self) -> dict[str, list[Entry]]:
        """The entries of each address, in order. Separators have the empty one."""
        copies: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in sorted(self.tree.entries.values(), key=lambda entry: entry.order):
            copies[plain_address(entry.url)].append(entry)
        return dict(copies)

    @cached_property
    def links(self) -> set[str]:
        return self.copies.keys() - {""}

    @cached_property
    def contents(self) -> defaultdict[str, set[str]]:
        """For each folder, the addresses and the names of the folders directly in it."""
        contents: defaultdict[str, set[str]] = defaultdict(set)
        for address in self.links:
            for entry in self.copies[address]:
                contents[entry.parent].add(address)
        for folder in self.tree.folders.values():
            if folder.id not in ROOTS:
                contents[folder.parent].add(f"\n{folder.name}")
        return contents

    @cached_property
    def statements(self) -> set[tuple[str | None, ...]]:
        """Each titled link and each folder, with the name of the folder that it is in."""
        folders = self.tree.folders
        names = {key: folder.name for key, folder in folders.items() if key not in ROOTS}
        names[TOOLBAR] = "\n"
        said: set[tuple[str | None, ...]] = {
            (folders[key].name, names.get(folders[key].parent)) for key in folders.keys() - ROOTS
        }
        for address in self.links:
            said.update((address, e.title, names.get(e.parent)) for e in self.copies[address])
        return said


def with_ids(file: Snapshot, ids: dict[str, str]) -> Snapshot:
    """The same tree, with each node under the id that is given for it."""
    folders = (replace(f, id=ids[k], parent=ids[f.parent]) for k, f in file.folders.items())
    entries = (replace(e, id=ids[k], parent=ids[e.parent]) for k, e in file.entries.items())
    return Snapshot({f.id: f for f in folders}, {e.id: e for e in entries})
