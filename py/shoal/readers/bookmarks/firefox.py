"""Firefox's bookmark backups."""

from typing import Any

from shoal.dialects.firefox import BACKUP_KEYS, FIREFOX_ROOTS, SEPARATOR
from shoal.readers.bookmarks.firefox_queries import update_queries
from shoal.readers.bookmarks.nodes import FolderNode, LinkNode, Separator, read_nodes
from shoal.readers.dates import from_count
from shoal.readers.reading import Reading

INNER_TITLES = ("", "menu", "toolbar", "unfiled", "mobile")


def read(places: dict[str, Any]) -> Reading:
    update_queries(places)
    return read_nodes(FolderNode(children=_children(places)), "firefox")


def _children(parent: dict[str, Any]) -> list[FolderNode | LinkNode | Separator]:
    # The tags folder only repeats the tagged bookmarks.
    nodes = (node for node in parent.get("children") or () if node.get("root") != "tagsFolder")
    return [Separator() if node.get("type") == SEPARATOR else _entry(node) for node in nodes]


def _entry(node: dict[str, Any]) -> FolderNode | LinkNode:
    title, guid, text = node.get("title") or "", node.get("guid") or "", _description(node)
    created, modified = _time(node.get("dateAdded")), _time(node.get("lastModified"))
    if "uri" in node:
        tags = (node.get("tags") or "").split(",")
        kept = tuple((name, str(node[key])) for name, key in BACKUP_KEYS.items() if node.get(key))
        icon = node.get("icon") or ""
        return LinkNode(node["uri"], title, created, modified, text, "", tags, guid, icon, kept)
    folder = FolderNode(title, "", created, modified, text, guid, _children(node))
    if known := FIREFOX_ROOTS.get(node.get("root", "")):
        folder.root, folder.guid = known.root, known.guid
        folder.name = known.shown_as if title in INNER_TITLES else title
    return folder


def _time(microseconds: object) -> int:
    seconds = from_count(str(microseconds)) or 0
    is_exact = isinstance(microseconds, int) and microseconds // 10**6 == seconds
    return int(str(microseconds)) // 1000 if is_exact else 1000 * seconds


def _description(node: dict[str, Any]) -> str:
    notes = {note.get("name"): note.get("value") for note in node.get("annos") or ()}
    return str(notes.get("bookmarkProperties/description") or "")
