"""The `Bookmarks` and `AccountBookmarks` files of Chrome, Edge, Brave, Opera or Vivaldi."""

from typing import Any

from shoal.model.folders import Root
from shoal.model.sources import Part
from shoal.readers.bookmarks.nodes import FolderNode, LinkNode, read_nodes
from shoal.readers.dates import from_count
from shoal.readers.reading import Reading

ROOTS: dict[str, Root] = {"bookmark_bar": "toolbar", "synced": "mobile"}


def read(bookmarks: dict[str, Any], name: str) -> Reading:
    roots = dict(bookmarks["roots"])
    roots |= roots.pop("custom_root", {})  # Opera's
    top = FolderNode()
    for key, root in roots.items():
        if isinstance(root, dict) and key != "trash" and root.get("children"):
            folder = _folder(root)
            folder.name, folder.root = folder.name or key, ROOTS.get(key, "main")
            top.children.append(folder)
    return read_nodes(top, "chrome", part=_part(bookmarks, name))


def _part(bookmarks: dict[str, Any], name: str) -> Part:
    """Chrome's two files are alike but for their names. Opera and Vivaldi have more roots."""
    if "accountbookmarks" in name.rpartition("/")[2].lower():
        return "account"
    return "" if bookmarks["roots"].keys() & {"custom_root", "trash"} else "device"


def _folder(node: dict[str, Any]) -> FolderNode:
    return FolderNode(
        node.get("name") or "",
        created=_time(node, "date_added"),
        modified=_time(node, "date_modified"),
        children=[
            _folder(child) if "children" in child else _link(child)
            for child in node["children"] or ()
        ],
    )


def _link(node: dict[str, Any]) -> LinkNode:
    text = (node.get("meta_info") or {}).get("Description", "")  # Vivaldi's
    url, title = node.get("url") or "", node.get("name") or ""
    return LinkNode(url, title, _time(node, "date_added"), text=text)


def _time(node: dict[str, Any], key: str) -> int:
    return 1000 * (from_count(str(node.get(key))) or 0)
