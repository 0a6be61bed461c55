"""The person's data as tables of records, and changes to them."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from msgspec import Struct

from shoal.model.arrangements import Arrangement
from shoal.model.cards import Card
from shoal.model.collages import Collage, Piece
from shoal.model.feeds import Feed
from shoal.model.folders import BookmarkFolder
from shoal.model.groups import Filing, Group
from shoal.model.items import Extra, Item, Removal
from shoal.model.proposals import Proposal
from shoal.model.snapshots import Snapshot

Table = dict[str, Any]


class Changes(Struct, omit_defaults=True):
    """New values for some keys of a library's tables. None removes the key."""

    items: dict[str, Item | None] = {}
    filings: dict[str, Filing | None] = {}
    cards: dict[str, Card | None] = {}
    groups: dict[str, Group | None] = {}
    extras: dict[str, Extra | None] = {}
    removed: dict[str, Removal | None] = {}
    feeds: dict[str, Feed | None] = {}
    collages: dict[str, Collage | None] = {}
    pieces: dict[str, Piece | None] = {}
    settings: dict[str, str | None] = {}
    arrangements: dict[str, Arrangement | None] = {}
    proposals: dict[str, Proposal | None] = {}
    folders: dict[str, BookmarkFolder | None] = {}
    icons: dict[str, str | None] = {}
    snapshots: dict[str, Snapshot | None] = {}

    def tables(self) -> Iterator[tuple[str, Table]]:
        """The tables that hold a change, with their names."""
        return ((name, table) for name in TABLES if (table := getattr(self, name)))

    def __bool__(self) -> bool:
        return any(self.tables())

    def slices(self, size: int) -> Iterator["Changes"]:
        """The same changes, at most so many at a time."""
        for name, table in self.tables():
            records = iter(table.items())
            while some := dict(islice(records, size)):
                yield Changes(**{name: some})

    def update(self, later: "Changes") -> None:
        for name, table in later.tables():
            getattr(self, name).update(table)


class Library(Struct):
    """Tables have no order that lasts: sort before anything depends on it."""

    items: dict[str, Item] = {}
    filings: dict[str, Filing] = {}  # by item id
    cards: dict[str, Card] = {}  # the Map's, by item id
    groups: dict[str, Group] = {}
    extras: dict[str, Extra] = {}
    removed: dict[str, Removal] = {}  # by item id
    feeds: dict[str, Feed] = {}
    collages: dict[str, Collage] = {}
    pieces: dict[str, Piece] = {}
    settings: dict[str, str] = {}  # JSON, read through a Setting
    arrangements: dict[str, Arrangement] = {}  # by their Way's key
    proposals: dict[str, Proposal] = {}  # by their key
    folders: dict[str, BookmarkFolder] = {}
    icons: dict[str, str] = {}  # data addresses, by an id made from their content
    snapshots: dict[str, Snapshot] = {}

    def apply(self, changes: Changes) -> Changes:
        """Make the changes, and return those that would undo them."""
        undo = Changes()
        for name, changed in changes.tables():
            table: Table = getattr(self, name)
            earlier = {key: table.get(key) for key in changed} if table else dict.fromkeys(changed)
            setattr(undo, name, earlier)
            table.update(changed)
            for key in [key for key, value in changed.items() if value is None]:
                del table[key]
        return undo

    def copy(self) -> "Library":
        return Library(**{name: getattr(self, name).copy() for name in TABLES})

    def changes_from(self, earlier: "Library") -> Changes:
        """What turns the earlier library into this one."""
        changes = Changes()
        for name in TABLES:
            old: Table = getattr(earlier, name)
            new: Table = getattr(self, name)
            changed = {k: value for k, value in new.items() if old.get(k) != value} if old else new
            setattr(changes, name, changed | dict.fromkeys(old.keys() - new.keys()))
        return changes


TABLES: tuple[str, ...] = Library.__struct_fields__
