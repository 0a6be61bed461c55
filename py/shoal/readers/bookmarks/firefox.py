"""Firefox's bookmark backups."""

from typing import Any

from shoal.model.items import Folder, Root
from shoal.readers.bookmarks.folders import subfolder
from shoal.readers.dates import from_count
from shoal.readers.reading import Reading

# A backup titles its roots "menu", "toolbar" and so on. These are the names that Firefox shows.
ROOTS: dict[str, tuple[str, Root]] = {
    "toolbarFolder": ("Bookmarks Toolbar", "toolbar"),
    "bookmarksMenuFolder": ("Bookmarks Menu", "other"),
    "unfiledBookmarksFolder": ("Other Bookmarks", "other"),
    "mobileFolder": ("Mobile Bookmarks", "other"),
}
INNER_TITLES = ("", "menu", "toolbar", "unfiled", "mobile")


def read(places: dict[str, Any]) -> Reading:
    reading = Reading()
    _add_children(reading, places, None)
    return reading


def _add_children(reading: Reading, parent: dict[str, Any], folder: Folder | None) -> None:
    for node in parent.get("children") or ():
        title = node.get("title") or ""
        if "uri" in node:
            tags = (node.get("tags") or "").split(",")
            date = from_count(str(node.get("dateAdded")))
            reading.add_bookmark(node["uri"], title, _description(node), date, folder, tags)
        elif node.get("root") in ROOTS:
            name, root = ROOTS[node["root"]]
            name = name if title in INNER_TITLES else title
            _add_children(reading, node, subfolder(None, name, root))
        elif node.get("root") != "tagsFolder":  # which only repeats the tagged bookmarks
            _add_children(reading, node, subfolder(folder, title))


def _description(node: dict[str, Any]) -> str:
    notes = {note.get("name"): note.get("value") for note in node.get("annos") or ()}
    return str(notes.get("bookmarkProperties/description") or "")
