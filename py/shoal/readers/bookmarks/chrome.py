"""The `Bookmarks` file in a profile of Chrome, Edge, Brave, Opera or Vivaldi."""

from typing import Any

from shoal.model.items import Folder, Root
from shoal.readers.bookmarks.folders import subfolder
from shoal.readers.dates import from_count
from shoal.readers.reading import Reading


def read(bookmarks: dict[str, Any]) -> Reading:
    reading = Reading()
    roots = dict(bookmarks["roots"])
    roots |= roots.pop("custom_root", {})  # Opera's
    for key, root in roots.items():
        if isinstance(root, dict) and key != "trash":
            kind: Root = "toolbar" if key == "bookmark_bar" else "other"
            _add_children(reading, root, subfolder(None, root.get("name") or key, kind))
    return reading


def _add_children(reading: Reading, parent: dict[str, Any], folder: Folder | None) -> None:
    for node in parent.get("children") or ():
        name = node.get("name") or ""
        if "children" in node:
            _add_children(reading, node, subfolder(folder, name))
        else:
            text = (node.get("meta_info") or {}).get("Description", "")  # Vivaldi's
            date = from_count(str(node.get("date_added")))
            reading.add_bookmark(node.get("url") or "", name, text, date, folder)
