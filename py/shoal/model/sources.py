"""The tree at other times: as a browser had it, and as it stood before a large step."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from operator import attrgetter
from typing import Literal, TypeVar

from msgspec import Struct, json

from shoal.model.cards import Card
from shoal.model.folders import MAIN, Entry, Folder, Node
from shoal.model.record import Record

Browser = Literal["", "chrome", "firefox", "safari"]  # empty if the file does not tell
# Chrome keeps the account's bookmarks in a file apart from the device's. An export has both.
Part = Literal["", "device", "account"]
LIVE = "live"  # the key of the source that is the browser around the extension

Shape = TypeVar("Shape")


class Snapshot(Struct, dict=True, omit_defaults=True):
    """A whole tree, apart from the library."""

    folders: dict[str, Folder] = {}
    entries: dict[str, Entry] = {}
    cards: dict[str, Card] = {}  # only in a version

    @cached_property
    def children(self) -> defaultdict[str, list[Node]]:
        """In order. Ask only once the snapshot is complete."""
        children: defaultdict[str, list[Node]] = defaultdict(list)
        nodes: list[Node] = [*self.folders.values(), *self.entries.values()]
        for node in sorted(nodes, key=attrgetter("order")):
            if node.id != MAIN:
                children[node.parent].append(node)
        return children

    def node(self, key: str) -> Node | None:
        return self.entries.get(key) or self.folders.get(key)

    def put(self, node: Node) -> None:
        if isinstance(node, Folder):
            self.folders[node.id] = node
        else:
            self.entries[node.id] = node

    def below(self, folder_id: str = MAIN) -> Iterator[Node]:
        """All that is inside a folder, each folder before what it holds."""
        for node in self.children[folder_id]:
            yield node
            if isinstance(node, Folder):
                yield from self.below(node.id)

    def links(self, folder_id: str = MAIN) -> list[Entry]:
        return [n for n in self.below(folder_id) if isinstance(n, Entry) and not n.is_separator]

    def packed(self) -> bytes:
        return packed(self)


def packed(value: Struct) -> bytes:
    """So that it costs little to store, and nothing to open until it is needed."""
    return zlib.compress(json.encode(value), 1)


def unpacked_as(shape: type[Shape], value: bytes) -> Shape:
    return json.decode(zlib.decompress(value), type=shape)


def unpacked(tree: bytes) -> Snapshot:
    return unpacked_as(Snapshot, tree)


class LibraryIds(Struct):
    """The library's id for each key of a browser. A folder's may stand twice, once a side."""

    present: dict[str, str] = {}
    removed: dict[str, str] = {}  # so that what comes back is moved, and not made anew
    twins: dict[str, str] = {}  # a digest of the name and place of each folder that shares its id


class Source(Record, frozen=True):
    """A browser's profile or a service, with its tree as last seen, under the library's ids.

    What Shoal exported is kept the same way, since a browser may have taken it in.
    """

    at: int  # when it was last read or written, in milliseconds as the other times are
    tree: bytes
    is_export: bool = False
    browser: Browser = ""
    is_html: bool = True  # its other formats carry other things
    written: int = 0  # the file's own time
    latest: int = 0  # the last change that the file has a date for
    digests: tuple[str, ...] = ()  # of this file and of its earlier versions
    took_export: int = 0  # the time of the last export that it is known to have taken in
    part: Part = ""
    ids: bytes = b""  # packed, and only in the live source

    def library_ids(self) -> LibraryIds:
        return unpacked_as(LibraryIds, self.ids)


class Version(Record, frozen=True):
    at: int
    label: str
    tree: bytes
    folders: int = 0  # how many
    is_kept: bool = False  # later versions do not push it out


def next_time(now: int, earlier: Iterable[Source | Version]) -> int:
    """`now` in milliseconds, or later if a clock was wrong."""
    return max([1000 * now, *(each.at + 1 for each in earlier)])
