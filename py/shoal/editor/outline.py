"""The rows of the outline: groups, and the items of those that are open."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from shoal.editor.store import Store
from shoal.model.groups import TOP, UNSORTED

PAGE = 100  # items listed in a group before "more"


@dataclass(frozen=True)
class Line:
    kind: Literal["group", "item", "more"]
    key: str  # of the item, or of the group
    depth: int


class Outline:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.open: dict[str, int] = {}  # group -> how many of its items are listed

    def lines(self) -> list[Line]:
        tree = self._store.tree
        tops = tree.children[TOP] + ([UNSORTED] if tree.filed[UNSORTED] else [])
        return [line for group in tops for line in self._lines_of(group, 0)]

    def toggle(self, group: str) -> None:
        if self.open.pop(group, None) is None:
            self.open[group] = PAGE

    def list_more(self, group: str) -> None:
        self.open[group] += PAGE

    def reveal_group(self, group: str) -> None:
        for ancestor in self._store.tree.paths[group][:-1]:
            self.open.setdefault(ancestor, PAGE)

    def reveal_item(self, item_id: str) -> None:
        group = self._store.tree.group_of(item_id)
        self.reveal_group(group)
        place = self._items(group).index(item_id) if item_id in self._store.library.filings else 0
        if place < 10 * PAGE:  # further down, listing all before it would stall the page
            self.open[group] = max(self.open.get(group, 0), (place // PAGE + 1) * PAGE)

    def _lines_of(self, group: str, depth: int) -> Iterator[Line]:
        yield Line("group", group, depth)
        if listed := self.open.get(group):
            for child in self._store.tree.children[group] if group != UNSORTED else ():
                yield from self._lines_of(child, depth + 1)
            items = self._items(group)
            yield from (Line("item", item_id, depth + 1) for item_id in items[:listed])
            if len(items) > listed:
                yield Line("more", group, depth + 1)

    def _items(self, group: str) -> list[str]:
        items = self._store.library.items
        return sorted(self._store.tree.filed[group], key=lambda i: (items[i].label.casefold(), i))
