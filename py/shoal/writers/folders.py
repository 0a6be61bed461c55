"""The folder tree that an export of bookmarks will have."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from shoal.model.items import Extra, Folder, Item
from shoal.model.library import Library
from shoal.model.tree import UNSORTED_NAME, Tree
from shoal.model.ways import WAY, folder_group_id

TOOLBAR_NAME = "Bookmarks bar"


@dataclass
class Shelf:
    """A folder of the export."""

    links: list[Item | Extra] = field(default_factory=list)
    folders: dict[str, "Shelf"] = field(default_factory=dict)

    def at(self, names: Iterable[str]) -> "Shelf":
        shelf = self
        for name in names:
            shelf = shelf.folders.get(name) or shelf.folders.setdefault(name, Shelf())
        return shelf

    @property
    def size(self) -> int:
        return len(self.links) + sum(folder.size for folder in self.folders.values())

    def sorted_folders(self) -> list[tuple[str, "Shelf"]]:
        return sorted(self.folders.items(), key=lambda f: (f[0] == UNSORTED_NAME, f[0].casefold()))


@dataclass
class Bookcase:
    toolbar: Shelf = field(default_factory=Shelf)
    rest: Shelf = field(default_factory=Shelf)

    def shelf(self, names: Sequence[str], on_toolbar: bool) -> Shelf:
        return (self.toolbar if on_toolbar else self.rest).at(names)


def is_bookmark(item: Item) -> bool:
    return item.url is not None and (item.kind == "bookmark" or item.starred)


def arrange(library: Library, tree: Tree) -> Bookcase:
    bookcase, way = Bookcase(), WAY.get(library)
    items = [item for item in library.items.values() if is_bookmark(item)]
    toolbar_groups = {
        folder_group_id(folder.topic[:1])
        for item in items
        for folder in item.folders
        if folder.root == "toolbar"
    }
    links: list[Item | Extra] = [*items, *library.extras.values()]
    for link in sorted(links, key=lambda link: (link.order, link.id)):
        if isinstance(link, Extra):
            shelves = [_old_shelf(bookcase, folder) for folder in link.folders or [Folder(())]]
        elif any(folder.is_toolbar for folder in link.folders) and (
            way.kind == "topic" or not any(folder.topic for folder in link.folders)
        ):
            shelves = [bookcase.toolbar]
        else:
            group = tree.group_of(link.id)
            names = tree.names(group) or ([] if way.kind == "tidy" else [UNSORTED_NAME])
            shelves = [bookcase.shelf(names, bool(toolbar_groups & set(tree.paths[group][:1])))]
            if way.kind != "topic":
                shelves += _other_shelves(bookcase, library, tree, link, toolbar_groups)
        for shelf in {id(shelf): shelf for shelf in shelves}.values():
            shelf.links.append(link)
    return bookcase


def _old_shelf(bookcase: Bookcase, folder: Folder) -> Shelf:
    return bookcase.shelf(folder.topic, folder.root == "toolbar")


def _other_shelves(
    bookcase: Bookcase, library: Library, tree: Tree, item: Item, toolbar_groups: set[str]
) -> list[Shelf]:
    """Where folders are kept, a bookmark that was in several stays in each that still exists."""
    others = [folder_group_id(folder.topic) for folder in item.folders if folder.topic][1:]
    return [bookcase.toolbar for folder in item.folders if folder.is_toolbar] + [
        bookcase.shelf(tree.names(group), tree.paths[group][0] in toolbar_groups)
        for group in others
        if group in library.groups
    ]
