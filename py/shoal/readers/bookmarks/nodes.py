"""The entries of a browser's file, whatever its format, and the Reading that they make."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from shoal.dialects.firefox import unwrapped_address
from shoal.model.folders import MAIN, Attributes, Entry, Folder, Root
from shoal.model.items import FolderPath
from shoal.model.record import make_id
from shoal.model.sources import Browser, Part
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
class Separator:
    guid: str = ""


@dataclass(slots=True)
class FolderNode:
    name: str = ""
    root: Root = ""
    created: int = 0
    modified: int = 0
    text: str = ""
    guid: str = ""
    children: list["FolderNode | LinkNode | Separator"] = field(default_factory=list)


def read_nodes(
    top: FolderNode, browser: Browser, *, is_html: bool = False, part: Part = ""
) -> Reading:
    """`top` is the file's top level, with the browser's roots marked."""
    walk = _Walk(BookmarkTree(is_whole=True, browser=browser, is_html=is_html, part=part))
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
        self, node: FolderNode, folder_id: str, parent: str, path: FolderPath | None, depth: int
    ) -> None:
        check_nesting(depth)
        folders = self._tree.folders
        check_count(len(folders))
        name, text, guid = one_line(node.name), clean(node.text), clean(node.guid)
        if folder_id not in folders or (folder_id == MAIN and node.guid):
            folders[folder_id] = Folder(
                folder_id,
                name,
                parent,
                order=self._order,
                created=node.created,
                modified=node.modified,
                text=text,
                guid=guid,
            )
        self._tree.latest = max(self._tree.latest, node.modified, node.created)
        for child in node.children:
            self._order += 1
            if isinstance(child, Separator):
                entry = Entry(str(self._order), "", folder_id, order=self._order, guid=child.guid)
                self._tree.entries.append(entry)
            elif isinstance(child, LinkNode):
                self._add_link(child, folder_id, path)
            elif child.root:
                own = FolderPath((one_line(child.name) or child.root,), child.root)
                self.add_folder(child, child.root, MAIN, own, depth + 1)
            else:
                inner = _inside(path, one_line(child.name))
                self.add_folder(child, self._new_id(folder_id, child), folder_id, inner, depth + 1)

    def _new_id(self, parent: str, node: FolderNode) -> str:
        """From its path, so that the same tree gets the same ids in any library."""
        key = make_id(parent, one_line(node.name))
        self._twins[key] = twin = self._twins.get(key, -1) + 1
        return make_id(key, str(twin)) if twin else key

    def _add_link(self, node: LinkNode, folder_id: str, path: FolderPath | None) -> None:
        self._tree.latest = max(self._tree.latest, node.modified, node.created)
        entry = Entry(
            str(self._order),
            parent=folder_id,
            order=self._order,
            created=node.created,
            modified=node.modified,
            guid=node.guid and clean(node.guid),
            attributes=node.attributes and tuple((k, as_address(v)) for k, v in node.attributes),
        )
        icon = self._icon_id(node.icon) if node.icon.startswith("data:image/") else ""
        url, date = unwrapped_address(node.url), node.created // 1000 or None
        self.reading.add_bookmark(
            url, node.title, node.text, date, path, node.tags, node.note, entry, icon
        )

    def _icon_id(self, icon: str) -> str:
        if icon not in self._icon_ids:
            self._icon_ids[icon] = make_id(storable := as_address(icon))
            self._tree.icons[self._icon_ids[icon]] = storable
        return self._icon_ids[icon]


def _inside(path: FolderPath | None, name: str) -> FolderPath | None:
    if not name:
        return path
    return FolderPath((*path.names, name), path.root) if path else FolderPath((name,))
