"""The folder tree that an export of bookmarks will have."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from shoal.model.items import Extra, Folder, Item
from shoal.model.library import Library
from shoal.model.tree import UNSORTED_NAME, Tree
from shoal.model.ways import WAY, folder_group_id

TOOLBAR_NAME = "Bookmarks bar"


@dataclass
class ExportFolder:
    """A folder of the export."""

    links: list[Item | Extra] = field(default_factory=list)
    folders: dict[str, "ExportFolder"] = field(default_factory=dict)

    def at(self, names: Iterable[str]) -> "ExportFolder":
        shelf = self
        for name in names:
            shelf = shelf.folders.get(name) or shelf.folders.setdefault(name, ExportFolder())
        return shelf

    @property
    def size(self) -> int:
        return len(self.links) + sum(folder.size for folder in self.folders.values())

    def sorted_folders(self) -> list[tuple[str, "ExportFolder"]]:
        return sorted(self.folders.items(), key=lambda f: (f[0] == UNSORTED_NAME, f[0].casefold()))


@dataclass
class ExportTree:
    toolbar: ExportFolder = field(default_factory=ExportFolder)
    rest: ExportFolder = field(default_factory=ExportFolder)

    def shelf(self, names: Sequence[str], on_toolbar: bool) -> ExportFolder:
        return (self.toolbar if on_toolbar else self.rest).at(names)


def is_bookmark(item: Item) -> bool:
    return item.url is not None and (item.kind == "bookmark" or item.starred)


def arrange(library: Library, tree: Tree) -> ExportTree:
    export_tree, way = ExportTree(), WAY.get(library)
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
            shelves = [_old_shelf(export_tree, folder) for folder in link.folders or [Folder(())]]
        elif any(folder.is_toolbar for folder in link.folders) and (
            way.kind == "topic" or not any(folder.topic for folder in link.folders)
        ):
            shelves = [export_tree.toolbar]
        else:
            group = tree.group_of(link.id)
            names = tree.names(group) or ([] if way.kind == "tidy" else [UNSORTED_NAME])
            shelves = [export_tree.shelf(names, bool(toolbar_groups & set(tree.paths[group][:1])))]
            if way.kind != "topic":
                shelves += _other_shelves(export_tree, library, tree, link, toolbar_groups)
        for shelf in {id(shelf): shelf for shelf in shelves}.values():
            shelf.links.append(link)
    return export_tree


def _old_shelf(export_tree: ExportTree, folder: Folder) -> ExportFolder:
    return export_tree.shelf(folder.topic, folder.root == "toolbar")


def _other_shelves(
    export_tree: ExportTree, library: Library, tree: Tree, item: Item, toolbar_groups: set[str]
) -> list[ExportFolder]:
    """Where folders are kept, a bookmark that was in several stays in each that still exists."""
    others = [folder_group_id(folder.topic) for folder in item.folders if folder.topic][1:]
    return [export_tree.toolbar for folder in item.folders if folder.is_toolbar] + [
        export_tree.shelf(tree.names(group), tree.paths[group][0] in toolbar_groups)
        for group in others
        if group in library.groups
    ]
