"""The hierarchy of a library's groups."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from shoal.model.folders import ROOTS, lineage
from shoal.model.groups import TOP, UNSORTED, Group
from shoal.model.library import Library

UNSORTED_NAME = "Unsorted"


class Tree:
    """Derived from the groups and filings as they are; make a new one after either changes."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self.children: defaultdict[str, list[str]] = defaultdict(list)
        for group in sorted(library.groups.values(), key=self._rank):
            self.children[group.parent].append(group.id)
        self.paths: dict[str, tuple[str, ...]] = {UNSORTED: ()}  # ids, from the top group down
        for group_id in self.below(TOP):
            self.paths[group_id] = (*self.paths[library.groups[group_id].parent], group_id)

    @cached_property
    def filed(self) -> defaultdict[str, list[str]]:
        """The items filed directly in each group, and under UNSORTED."""
        filed: defaultdict[str, list[str]] = defaultdict(list)
        for item_id, filing in self._library.filings.items():
            filed[filing.group].append(item_id)
        return filed

    def below(self, group_id: str) -> Iterator[str]:
        """Every group inside this one, parents before their children."""
        for child in self.children[group_id]:
            yield child
            yield from self.below(child)

    def members(self, group_id: str) -> list[str]:
        """The items in a group and in its subgroups, or the unsorted ones."""
        return [item_id for inner in self._within(group_id) for item_id in self.filed[inner]]

    def size(self, group_id: str) -> int:
        return sum(len(self.filed[inner]) for inner in self._within(group_id))

    def names(self, group_id: str) -> list[str]:
        return [self._library.groups[step].name for step in self.paths[group_id]]

    def name(self, group_id: str) -> str:
        return UNSORTED_NAME if group_id == UNSORTED else self._library.groups[group_id].name

    def group_of(self, item_id: str) -> str:
        filing = self._library.filings.get(item_id)
        return filing.group if filing else UNSORTED

    def is_folder(self, group_id: str) -> bool:
        """Whether the group stands for a folder of the person's, or for their toolbar."""
        return group_id in self._library.folders

    def _rank(self, group: Group) -> tuple[int, int, str, str]:
        """As the person ordered them here, then their folders in order, then the rest by name."""
        if group.order:
            return -1, group.order, "", group.id
        folders = self._library.folders
        if folder := folders.get(group.id):
            root = ROOTS.index(lineage(folders, group.id)[0])
            if group.parent == folder.parent or (group.parent == TOP and folder.parent in ROOTS):
                return root, folder.order, "", group.id
        return len(ROOTS), 0, group.name.casefold(), group.id

    def _within(self, group_id: str) -> list[str]:
        return [UNSORTED] if group_id == UNSORTED else [group_id, *self.below(group_id)]
