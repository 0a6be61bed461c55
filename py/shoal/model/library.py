"""The person's data as tables of records, and changes to them."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import compress, islice
from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from shoal.model.cards import Card
from shoal.model.collages import Collage, Piece, is_on_web
from shoal.model.feeds import Feed
from shoal.model.folders import ROOTS, TOOLBAR, Entry, Folder
from shoal.model.items import Item, Removal, owner_of
from shoal.model.proposals import Proposal
from shoal.model.rules import Clock
from shoal.model.sources import Source, Version

Table = dict[str, Any]


class Changes(Struct, omit_defaults=True):
    """New values for some keys of a library's tables. None removes the key."""

    items: dict[str, Item | None] = {}
    folders: dict[str, Folder | None] = {}
    entries: dict[str, Entry | None] = {}
    cards: dict[str, Card | None] = {}
    removed: dict[str, Removal | None] = {}
    heirs: dict[str, str | None] = {}
    feeds: dict[str, Feed | None] = {}
    collages: dict[str, Collage | None] = {}
    pieces: dict[str, Piece | None] = {}
    settings: dict[str, str | None] = {}
    proposals: dict[str, Proposal | None] = {}
    icons: dict[str, str | None] = {}
    sources: dict[str, Source | None] = {}
    versions: dict[str, Version | None] = {}
    clocks: dict[str, dict[str, Clock] | None] = {}

    def tables(self) -> list[tuple[str, Table]]:
        """The tables that hold a change, with their names."""
        tables = astuple(self)
        return [*compress(zip(TABLES, tables, strict=True), tables)]

    def __bool__(self) -> bool:
        return any(astuple(self))

    def slices(self, size: int) -> Iterator["Changes"]:
        """The same changes, at most so many at a time."""
        for name, table in self.tables():
            records = iter(table.items())
            while some := dict(islice(records, size)):
                yield Changes(**{name: some})

    def update(self, later: "Changes") -> None:
        for name, table in later.tables():
            getattr(self, name).update(table)


class _ByItem(Struct):
    """The entries of each item."""

    every: dict[str, tuple[Entry, ...]] = {}
    filings: dict[str, Entry] = {}

    def follow(self, changed: Mapping[str, Entry | None], earlier: Table) -> None:
        touched: dict[str, list[Entry]] = {old.item: [] for old in earlier.values() if old}
        for entry in changed.values():
            if entry:
                touched.setdefault(entry.item, []).append(entry)
        touched.pop("", None)
        every, filings = self.every, self.filings
        for item_id, entries in touched.items():
            if item_id in every:
                entries += [old for old in every.pop(item_id) if old.id not in changed]
            if len(entries) > 1:
                entries.sort(key=attrgetter("is_extra", "id"))
            if entries:
                every[item_id] = tuple(entries)
            if entries and entries[0].placed != "waiting":
                filings[item_id] = entries[0]
            else:
                filings.pop(item_id, None)


class Library(Struct, dict=True):
    """Tables have no order that lasts: sort before anything depends on it."""

    items: dict[str, Item] = {}
    # The tree. Change these two only with `apply`, which keeps the views of them up to date.
    folders: Mapping[str, Folder] = {}
    entries: Mapping[str, Entry] = {}
    cards: dict[str, Card] = {}  # the Map's, by item id
    removed: dict[str, Removal] = {}  # by item id
    heirs: dict[str, str] = {}  # what each folder, entry or item that was merged away became
    feeds: dict[str, Feed] = {}
    collages: dict[str, Collage] = {}
    pieces: dict[str, Piece] = {}
    settings: dict[str, str] = {}  # JSON, read through a Setting
    proposals: dict[str, Proposal] = {}  # by their key
    icons: dict[str, str] = {}  # data addresses, by an id made from their content
    sources: dict[str, Source] = {}
    versions: dict[str, Version] = {}
    clocks: dict[str, dict[str, Clock]] = {}  # by "table/key" and field, for what has changed

    @cached_property
    def groups(self) -> Mapping[str, Folder]:
        """The folders that the Map can show."""
        return {key: folder for key, folder in self.folders.items() if key not in _HIDDEN}

    @property
    def filings(self) -> Mapping[str, Entry]:
        """By item: the entry that its card goes with, unless that is waiting to be filed."""
        return self._by_item.filings

    def entries_of(self, item_id: str) -> tuple[Entry, ...]:
        """First the one that its card goes with, which is its home."""
        return self._by_item.every.get(item_id, ())

    def blob_owners(self) -> set[str]:
        """Of the content that an item, the trash or a collage still shows."""
        trashed = (removal.item for removal in self.removed.values() if removal.item)
        keys = [key for item in (*self.items.values(), *trashed) for key in (item.body, item.image)]
        keys += (piece.image for piece in self.pieces.values())
        return {owner_of(key) for key in keys if key and not is_on_web(key)}

    def clock(self, table: str, key: str, field: str) -> Clock:
        return self.clocks.get(f"{table}/{key}", {}).get(field, {})

    def heir(self, table: Mapping[str, object], key: str) -> str:
        """The record itself, or else what it was merged into. Empty if that is gone too."""
        passed = set()
        while key and key not in table and key not in ROOTS:
            passed.add(key)
            key = "" if (heir := self.heirs.get(key, "")) in passed else heir
        return key

    @cached_property
    def _by_item(self) -> _ByItem:
        by_item = _ByItem()
        by_item.follow(self.entries, {})
        return by_item

    def apply(self, changes: Changes) -> Changes:
        """Make the changes, and return those that would undo them."""
        undo, views = Changes(), vars(self)
        for name, changed in changes.tables():
            table: Table = getattr(self, name)
            earlier = {key: table.get(key) for key in changed} if table else dict.fromkeys(changed)
            setattr(undo, name, earlier)
            _update(table, changed)
        if changes.folders and "groups" in views:
            _update(views["groups"], {k: f for k, f in changes.folders.items() if k not in _HIDDEN})
        if changes.entries and "_by_item" in views:
            self._by_item.follow(changes.entries, undo.entries)
        return undo

    def copy(self) -> "Library":
        other = Library(**{name: getattr(self, name).copy() for name in TABLES})
        if by_item := vars(self).get("_by_item"):
            other._by_item = _ByItem(by_item.every.copy(), by_item.filings.copy())
        return other

    def changes_from(self, earlier: "Library") -> Changes:
        """What turns the earlier library into this one."""
        changes = Changes()
        for name in TABLES:
            old: Table = getattr(earlier, name)
            new: Table = getattr(self, name)
            changed = {k: value for k, value in new.items() if old.get(k) != value} if old else new
            setattr(changes, name, changed | dict.fromkeys(old.keys() - new.keys()))
        return changes


def _update(table: Table, changed: Table) -> None:
    table.update(changed)
    for key in [key for key, value in changed.items() if value is None]:
        del table[key]


TABLES: tuple[str, ...] = Library.__struct_fields__
_HIDDEN = set(ROOTS) - {TOOLBAR}
