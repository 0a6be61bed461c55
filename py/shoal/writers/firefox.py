"""A Firefox bookmark backup, which its Restore puts in place of all that it has."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import json

from shoal.dialects.firefox import (
    BACKUP_KEYS,
    FIREFOX_ROOTS,
    FOLDER,
    LINK,
    SEPARATOR,
    wrapped_address,
)
from shoal.dialects.tags import for_firefox
from shoal.model.folders import Entry, Folder
from shoal.model.library import Library
from shoal.model.sources import Snapshot
from shoal.writers.firefox_queries import with_queries_mended

GUID = re.compile(r"[a-zA-Z0-9_-]{12}")
Node = dict[str, Any]


def write_firefox_backup(tree: Snapshot, library: Library) -> Iterator[str]:
    tree = with_queries_mended(tree, library)
    writer, roots = _Writer(tree, library.icons), []
    for index, (name, known) in enumerate(FIREFOX_ROOTS.items()):
        folder = tree.folders.get(known.root)
        node = writer.folder(folder) if folder else {"type": FOLDER}
        title = known.guid.rstrip("_")
        roots.append(node | {"guid": known.guid, "title": title, "index": index, "root": name})
    places = {"guid": "root________", "title": "", "type": FOLDER, "root": "placesRoot"}
    yield json.encode(places | {"children": roots}).decode()


class _Writer:
    def __init__(self, tree: Snapshot, icons: Mapping[str, str]) -> None:
        self._tree, self._icons = tree, icons
        self._guids = {known.guid for known in FIREFOX_ROOTS.values()}
        self._roots = {known.root for known in FIREFOX_ROOTS.values()}

    def folder(self, folder: Folder) -> Node:
        children = [
            self._entry(node) if isinstance(node, Entry) else self.folder(node)
            for node in self._tree.children[folder.id]
            if node.id not in self._roots
        ]
        numbered = [child | {"index": index} for index, child in enumerate(children)]
        return self._node(FOLDER, folder.name, folder) | {"children": numbered}

    def _entry(self, entry: Entry) -> Node:
        if entry.is_separator:
            return {"type": SEPARATOR}
        more = {BACKUP_KEYS[key]: value for key, value in entry.attributes if key in BACKUP_KEYS}
        tags = ",".join(map(for_firefox, entry.tags))
        more |= {"tags": tags, "icon": self._icons.get(entry.icon, "")}
        node = self._node(LINK, entry.title or "", entry) | {"uri": wrapped_address(entry.url)}
        return node | {key: value for key, value in more.items() if value}

    def _node(self, kind: str, title: str, record: Folder | Entry) -> Node:
        """Firefox makes up a missing GUID, but fails on one that it has had already."""
        times = {"dateAdded": record.created, "lastModified": record.modified}
        node: Node = {"type": kind, "title": title} | {k: 1000 * t for k, t in times.items() if t}
        if GUID.fullmatch(record.guid) and record.guid not in self._guids:
            self._guids.add(record.guid)
            node["guid"] = record.guid
        return node
