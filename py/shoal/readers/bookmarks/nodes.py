"""The entries of a browser's file, whatever its format, and the Reading that they make."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from shoal.model.folders import MAIN, BookmarkFolder, Place
from shoal.model.items import Attributes, Folder, Root
from shoal.model.record import make_id
from shoal.model.snapshots import Browser
from shoal.readers.bookmark_tree import BookmarkTree
from shoal.readers.limits import check_count, check_nesting
from shoal.readers.reading import Reading
from shoal.readers.strings import as_address, clean, one_line


@dataclass(slots=True)
class LinkNode:
    url: str
    title: str
    created: int = 0  # milliseconds
    modified: int = 0
    text: str = ""
    note: str = ""
    tags: Sequence[str] = ()
    guid: str = ""
    icon: str = ""
    attributes: Attributes = ()


@dataclass(slots=True)
class FolderNode:
    name: str = ""
    root: Root = ""
    created: int = 0
    modified: int = 0
    text: str = ""
    guid: str = ""
    children: list["FolderNode | LinkNode | None"] = field(default_factory=list)  # None: separator


def read_nodes(top: FolderNode, browser: Browser) -> Reading:
    """`top` is the file's top level, with the browser's roots marked."""
    walk = _Walk(BookmarkTree(browser=browser))
    walk.add_folder(top, MAIN, MAIN, None, 0)
    return walk.reading


class _Walk:
    def __init__(self, tree: BookmarkTree) -> None:
        self.reading = Reading(tree=tree)
        self._tree = tree
        self._order = 0
        self._icon_ids: dict[str, str] = {}
        self._twins: dict[str, int] = {}

    def add_folder(
        self, node: FolderNode, folder_id: str, parent: str, path: Folder | None, depth: int
    ) -> None:
        check_nesting(depth)
        folders = self._tree.folders
        check_count(len(folders))
        name, text, guid = one_line(node.name), clean(node.text), clean(node.guid)
        record = BookmarkFolder(
            folder_id, name, parent, self._order, node.created, node.modified, text, guid
        )
        if folder_id not in folders or (folder_id == MAIN and node.guid):
            folders[folder_id] = record
        self._tree.latest = max(self._tree.latest, node.modified)
        separators = []
        for child in node.children:
            self._order += 1
            if child is None:
                separators.append(self._order)
            elif isinstance(child, LinkNode):
                self._add_link(child, folder_id, path)
            elif child.root:
                own = Folder((one_line(child.name) or child.root,), child.root)
                self.add_folder(child, child.root, MAIN, own, depth + 1)
            else:
                inner = _inside(path, one_line(child.name))
                self.add_folder(child, self._new_id(folder_id, child), folder_id, inner, depth + 1)
        if separators:
            record = folders[folder_id]
            folders[folder_id] = replace(record, separators=(*record.separators, *separators))

    def _new_id(self, parent: str, node: FolderNode) -> str:
        """From its path, so that the same tree gets the same ids in any library."""
        key = make_id(parent, one_line(node.name))
        self._twins[key] = twin = self._twins.get(key, -1) + 1
        return make_id(key, str(twin)) if twin else key

    def _add_link(self, node: LinkNode, folder_id: str, path: Folder | None) -> None:
        self._tree.latest = max(self._tree.latest, node.modified, node.created)
        self.reading.add_bookmark(
            node.url,
            node.title,
            node.text,
            node.created // 1000 or None,
            path,
            node.tags,
            note=node.note,
            places=(Place(folder_id, self._order, node.created, node.modified, clean(node.guid)),),
            icon=self._icon_id(node.icon) if node.icon.startswith("data:image/") else "",
            attributes=node.attributes and tuple((k, as_address(v)) for k, v in node.attributes),
        )

    def _icon_id(self, icon: str) -> str:
        if icon not in self._icon_ids:
            self._icon_ids[icon] = make_id(storable := as_address(icon))
            self._tree.icons[self._icon_ids[icon]] = storable
        return self._icon_ids[icon]


def _inside(path: Folder | None, name: str) -> Folder | None:
    if not name:
        return path
    return Folder((*path.names, name), path.root) if path else Folder((name,))
