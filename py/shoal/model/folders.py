"""The person's bookmark folders, as their files gave them.

These records outlast any way of organising. Where folders are kept, each also has a group with
the same id: the group is what the person edits, and the record is what the browser last had.
"""

from collections.abc import Mapping
from typing import Final

from shoal.model.record import Record
from shoal.model.snapshots import SeenFolder

# A browser's own folders. Each name is also the id of that folder's record.
# MAIN is the top level of a bookmarks file: Firefox's menu, and Chrome's "Other bookmarks".
MAIN: Final = "main"
TOOLBAR: Final = "toolbar"
ROOTS = (TOOLBAR, MAIN, "menu", "other", "mobile", "reading")
TOOLBAR_NAME = "Bookmarks bar"
UNSORTED_FOLDER = "unsorted"  # the id of the folder that an export has for unsorted links
UNTITLED = "Untitled folder"  # the name of the group for a folder that has none
# What a link takes back to the browser or service. A list, so that no file can put a script or a
# style into an export.
KEPT_ATTRIBUTES = frozenset(
    {"shortcuturl", "post_data", "icon_uri", "last_charset", "last_visit", "feedurl"}
    | {"private", "toread", "data-cover", "data-important"}
)


class BookmarkFolder(Record, frozen=True):
    id: str
    name: str = ""
    parent: str = MAIN
    order: int = 0  # on one scale with the orders of places and separators
    created: int = 0  # milliseconds since 1970, or 0 if not known
    modified: int = 0
    text: str = ""
    guid: str = ""  # Firefox's
    separators: tuple[int, ...] = ()  # the order of each
    grouped_in: tuple[str, ...] = ()  # the ways that gave it a group, so a deleted one stays gone


class Place(Record, frozen=True):
    """One entry for a link in the browser. A link that was bookmarked twice has two."""

    folder: str = MAIN
    order: int = 0
    created: int = 0  # as in a folder
    modified: int = 0
    guid: str = ""
    title: str | None = None  # only where it differs from the link's
    is_overflow: bool = False  # on a crowded toolbar, past its first links

    @property
    def is_loose(self) -> bool:
        return self.folder in ROOTS and (self.folder != TOOLBAR or self.is_overflow)


def lineage(folders: Mapping[str, BookmarkFolder | SeenFolder], folder_id: str) -> list[str]:
    """The folder's root, then each folder down to itself."""
    steps = [folder_id]
    while steps[-1] not in ROOTS:
        steps.append(folders[steps[-1]].parent if steps[-1] in folders else MAIN)
    return steps[::-1]


def names_of(folders: Mapping[str, BookmarkFolder], folder_id: str) -> tuple[str, ...]:
    """The names that the person chose, from below the root down to this folder."""
    return tuple(
        folders[step].name
        for step in lineage(folders, folder_id)
        if step in folders and step not in ROOTS
    )
