"""The groups that stand for the person's folders."""

from itertools import count

from msgspec.structs import replace

from shoal.model.folders import ROOTS, TOOLBAR, TOOLBAR_NAME, UNTITLED, lineage
from shoal.model.groups import TOP, Group
from shoal.model.library import Library
from shoal.model.ways import WAY, TidiedFolder


class FolderGroups:
    """Adds to the groups of a draft, or of an arrangement that it has shelved."""

    def __init__(self, draft: Library, groups: dict[str, Group]) -> None:
        self._folders, self._groups = draft.folders, groups
        self._colours = count(sum(group.parent == TOP for group in groups.values()))

    def nearest(self, folder_id: str) -> str:
        """The folder's group, or that of the closest folder above it that has one."""
        steps = lineage(self._folders, folder_id)[1:]
        return next((step for step in reversed(steps) if step in self._groups), TOP)

    def add(self, folder_id: str) -> None:
        if folder_id in self._groups or folder_id not in self._folders:
            return
        folder = self._folders[folder_id]
        parent = self.nearest(folder.parent)
        colour = next(self._colours) if parent == TOP else self._groups[parent].colour
        name = folder.name or (TOOLBAR_NAME if folder_id == TOOLBAR else UNTITLED)
        self._groups[folder_id] = Group(folder_id, name, parent, colour, by_person=True)


def group_the_folders(draft: Library) -> None:
    """Give a group to each folder that has not had one yet under the present way."""
    way = WAY.get(draft)
    if way.kind == "topic":
        return
    key, tidied = way.key, TidiedFolder(draft.folders, way)
    skipped = {*ROOTS, *tidied.inside} - {tidied.id}
    is_under_way = bool(draft.groups or draft.filings)
    waiting = [
        folder
        for folder in draft.folders.values()
        if folder.id not in skipped and not (is_under_way and key in folder.grouped_in)
    ]
    waiting.sort(key=lambda folder: (len(lineage(draft.folders, folder.id)), folder.order))
    groups = FolderGroups(draft, draft.groups)
    for folder in waiting:
        groups.add(folder.id)
        if key not in folder.grouped_in:
            draft.folders[folder.id] = replace(folder, grouped_in=(*folder.grouped_in, key))
