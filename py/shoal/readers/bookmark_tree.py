"""What a browser's file holds besides its links."""

from dataclasses import dataclass, field

from shoal.model.folders import BookmarkFolder
from shoal.model.snapshots import Browser


@dataclass
class BookmarkTree:
    """Its folders' ids are the file's own, which the places of its links refer to."""

    folders: dict[str, BookmarkFolder] = field(default_factory=dict)  # parents first
    icons: dict[str, str] = field(default_factory=dict)
    browser: Browser = ""
    latest: int = 0  # as in a Snapshot
    is_listing: bool = False  # Shoal's own table, which is no version of a browser's bookmarks
