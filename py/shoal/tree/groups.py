"""The tree as the Map and the outline show it: the groups, with each item in one of them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from shoal.model.folders import ROOTS, TOOLBAR, TOP, UNSORTED, UNSORTED_NAME, Entry, Folder
from shoal.model.library import Library


class Tree:
    """Derived from the folders and entries as they are; make a new one after either changes."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self.children: defaultdict[str, list[str]] = defaultdict(list)
        for group in sorted(library.groups.values(), key=_rank):
            self.children[group.above].append(group.id)
        self.paths: dict[str, tuple[str, ...]] = {UNSORTED: ()}  # ids, from the top group down
        for group_id in self.below(TOP):
            self.paths[group_id] = (*self.paths[library.groups[group_id].above], group_id)
        if TOOLBAR in self.paths and not self._has_toolbar_links():
            self.children[TOP].remove(TOOLBAR)

    @cached_property
    def filed(self) -> defaultdict[str, list[str]]:
        """The items whose home is directly in each group, and under UNSORTED."""
        filed: defaultdict[str, list[str]] = defaultdict(list)
        for item_id, home in self._library.filings.items():
            filed[home.group].append(item_id)
        return filed

    @cached_property
    def listed(self) -> defaultdict[str, list[Entry]]:
        """All that each group directly holds, second entries and bookmarklets too."""
        listed: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in self._library.entries.values():
            if entry.item or entry.url:
                listed[entry.group].append(entry)
        return listed

    def below(self, group_id: str) -> Iterator[str]:
        """Every group inside this one, parents before their children."""
        for child in self.children[group_id]:
            yield child
            yield from self.below(child)

    def members(self, group_id: str) -> list[str]:
        """The items at home in a group and in its subgroups, or the unsorted ones."""
        return [item_id for inner in self._within(group_id) for item_id in self.filed[inner]]

    def size(self, group_id: str) -> int:
        return sum(len(self.filed[inner]) for inner in self._within(group_id))

    def entries(self, group_id: str) -> list[Entry]:
        """What the person would lose sight of with the group, which may be more than its size."""
        return [entry for inner in self._within(group_id) for entry in self.listed[inner]]

    def names(self, group_id: str) -> list[str]:
        return [self._library.groups[step].label for step in self.paths[group_id]]

    def name(self, group_id: str) -> str:
        return UNSORTED_NAME if group_id == UNSORTED else self._library.groups[group_id].label

    def group_of(self, item_id: str) -> str:
        home = self._library.filings.get(item_id)
        return home.group if home else UNSORTED

    def _has_toolbar_links(self) -> bool:
        on_it = [entry for entry in self._library.entries.values() if entry.parent == TOOLBAR]
        return any(entry.group and not entry.is_separator for entry in on_it)

    def _within(self, group_id: str) -> list[str]:
        return [UNSORTED] if group_id == UNSORTED else [group_id, *self.below(group_id)]


def _rank(group: Folder) -> tuple[int, int, str, str]:
    """The toolbar, then those that have an order, root by root, then the rest by name."""
    if group.id == TOOLBAR:
        return -1, 0, "", ""
    if not group.order:
        return len(ROOTS), 0, group.name.casefold(), group.id
    return ROOTS.index(group.parent) if group.above == TOP else 0, group.order, "", group.id
