"""A Firefox bookmark backup, which its Restore puts in place of all that it has."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import json

from shoal.model.firefox import BACKUP_KEYS, FIREFOX_ROOTS, FOLDER, LINK, SEPARATOR
from shoal.model.folders import MAIN, BookmarkFolder, Place
from shoal.writers.folders import ExportFolder, ExportLink

GUID = re.compile(r"[a-zA-Z0-9_-]{12}")
Node = dict[str, Any]


def write_firefox_backup(top: ExportFolder, icons: Mapping[str, str]) -> Iterator[str]:
    writer, roots = _Writer(icons), []
    for index, (name, known) in enumerate(FIREFOX_ROOTS.items()):
        folder = top if known.root == MAIN else top.root(known.root)
        node = writer.folder(folder) if folder else {"type": FOLDER}
        title = known.guid.rstrip("_")
        roots.append(node | {"guid": known.guid, "title": title, "index": index, "root": name})
    places = {"guid": "root________", "title": "", "type": FOLDER, "root": "placesRoot"}
    yield json.encode(places | {"children": roots}).decode()


class _Writer:
    def __init__(self, icons: Mapping[str, str]) -> None:
        self._icons = icons
        self._guids = {known.guid for known in FIREFOX_ROOTS.values()}
        self._roots = {known.root for known in FIREFOX_ROOTS.values()}

    def folder(self, folder: ExportFolder) -> Node:
        children = []
        for entry in folder.entries():
            if entry is None:
                children.append({"type": SEPARATOR})
            elif isinstance(entry, ExportLink):
                children.append(self._link(entry))
            elif entry.id not in self._roots:
                children.append(self.folder(entry))
        numbered = [child | {"index": index} for index, child in enumerate(children)]
        return self._node(FOLDER, folder.name, folder.record) | {"children": numbered}

    def _link(self, entry: ExportLink) -> Node:
        link = entry.link
        more = {BACKUP_KEYS[key]: value for key, value in link.attributes if key in BACKUP_KEYS}
        more |= {"tags": ",".join(link.tags), "icon": self._icons.get(link.icon, "")}
        node = self._node(LINK, entry.title, entry.place) | {"uri": link.url}
        return node | {key: value for key, value in more.items() if value}

    def _node(self, kind: str, title: str, record: BookmarkFolder | Place) -> Node:
        """Firefox makes up a missing GUID, but fails on one that it has had already."""
        times = {"dateAdded": record.created, "lastModified": record.modified}
        node: Node = {"type": kind, "title": title} | {k: 1000 * t for k, t in times.items() if t}
        if GUID.fullmatch(record.guid) and record.guid not in self._guids:
            self._guids.add(record.guid)
            node["guid"] = record.guid
        return node
