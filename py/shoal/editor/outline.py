"""The rows of the outline: groups, and the items of those that are open."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from shoal.editor.store import Store
from shoal.model.folders import TOP, UNSORTED, Entry
from shoal.model.library import Library

PAGE = 100  # items listed in a group before "more"


class Line(NamedTuple):
    kind: Literal["group", "item", "bookmarklet", "more"]
    key: str  # of the item, or of the group; a bookmarklet has none
    depth: int
    entry: str = ""


class Outline:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.open: dict[str, int] = {}  # group -> how many of its items are listed
        self._revealed: set[str] = set()  # open only to show what was selected elsewhere

    def lines(self) -> list[Line]:
        tree = self._store.tree
        tops = tree.children[TOP] + ([UNSORTED] if tree.listed[UNSORTED] else [])
        return [line for group in tops for line in self._lines_of(group, 0)]

    def toggle(self, group: str) -> None:
        self.keep_open()
        if self.open.pop(group, None) is None:
            self.open[group] = PAGE

    def list_more(self, group: str) -> None:
        self.open[group] += PAGE

    def keep_open(self) -> None:
        """The person is using these rows, so the next reveal does not shut them."""
        self._revealed.clear()

    def reveal_group(self, group: str) -> None:
        """Shuts what the last reveal opened, so that the outline does not keep growing."""
        while self._revealed:
            self.open.pop(self._revealed.pop(), None)
        for ancestor in self._store.tree.paths[group][:-1]:
            self._reveal(ancestor, PAGE)

    def reveal_item(self, item_id: str) -> None:
        group = self._store.tree.group_of(item_id)
        self.reveal_group(group)
        home = self._store.library.filings.get(item_id)
        place = self._entries(group).index(home) if home else 0
        self._reveal(group, (place // PAGE + 1) * PAGE)

    def _reveal(self, group: str, listed: int) -> None:
        if group not in self.open:
            self._revealed.add(group)
        self.open[group] = max(self.open.get(group, 0), listed)

    def _lines_of(self, group: str, depth: int) -> Iterator[Line]:
        yield Line("group", group, depth)
        if listed := self.open.get(group):
            for child in self._store.tree.children[group] if group != UNSORTED else ():
                yield from self._lines_of(child, depth + 1)
            entries = self._entries(group)
            for entry in entries[:listed]:
                yield Line("item" if entry.item else "bookmarklet", entry.item, depth + 1, entry.id)
            if len(entries) > listed:
                yield Line("more", group, depth + 1)

    def _entries(self, group: str) -> list[Entry]:
        library = self._store.library
        return sorted(
            self._store.tree.listed[group], key=lambda e: (label_of(library, e).casefold(), e.id)
        )


def label_of(library: Library, entry: Entry) -> str:
    return entry.title or (library.items[entry.item].label if entry.item else entry.url)
