"""What a bookmarks file held when Shoal read or wrote it: the base of a three-way merge."""

from collections.abc import Iterator, Mapping
from typing import Literal
from zlib import crc32

from shoal.model.record import Record

Browser = Literal["", "chrome", "firefox", "safari"]  # empty if the file does not tell


class SeenFolder(Record, frozen=True):
    name: str = ""
    parent: str = ""
    links: str = ""  # one string, so that thousands of links cost little at start-up

    def entries(self) -> Iterator[tuple[str, str]]:
        """Each link's id, and the mark of its title."""
        return ((entry[:-8], entry[-8:]) for entry in self.links.split())


class Snapshot(Record, frozen=True):
    serial: int  # a later one has a higher number
    folders: dict[str, SeenFolder]  # by the id of a root, a folder or an exported group
    is_export: bool = False
    browser: Browser = ""
    latest: int = 0  # the last change that the file has a date for, in milliseconds
    digests: tuple[str, ...] = ()  # of this file and of its earlier versions
    start: int = 0  # added to its orders, so that a second file follows the first


def title_mark(title: str) -> str:
    return f"{crc32(title.encode()):08x}"


def next_serial(snapshots: Mapping[str, Snapshot]) -> int:
    return max((snapshot.serial for snapshot in snapshots.values()), default=-1) + 1
