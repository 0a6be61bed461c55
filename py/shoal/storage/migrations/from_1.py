"""Version 1 had only the path of each link, and organised by topic unless told otherwise."""

from collections import defaultdict
from typing import Any
from zlib import crc32

from msgspec import json

from shoal.model.library import Table
from shoal.model.record import make_id

Tables = dict[str, Table]
Json = dict[str, Any]


def migrate(tables: Tables) -> None:
    if tables["items"] or tables["groups"]:
        tables["settings"].setdefault("way", '{"kind":"topic"}')
    folders = _FoldersFromPaths(tables)
    trashed = [removal["item"] for removal in tables["removed"].values() if removal.get("item")]
    bookmarks = [
        link
        for link in (*tables["items"].values(), *trashed, *tables["extras"].values())
        if link.get("kind", "bookmark") == "bookmark"
    ]
    bookmarks.sort(key=lambda link: (link.get("added", 0), link.get("order", 0), link["id"]))
    imports: defaultdict[int, list[Json]] = defaultdict(list)
    for link in bookmarks:
        order, created = link.get("order", 0), 1000 * (link.get("date") or 0)
        ids = dict.fromkeys(folders.id_for(path, order) for path in link.get("folders", ()))
        homes_first = sorted(ids, key=lambda key: (key == "main", key == "toolbar")) or ["main"]
        link["places"] = [
            {"folder": key, "order": order, "created": created} for key in homes_first
        ]
        if link.get("added"):
            imports[link["added"]].append(link)
    _mark_crowded_toolbar(bookmarks)
    for serial, links in enumerate(links for links in imports.values() if len(links) > 1):
        tables["snapshots"][f"version-1-{serial}"] = _snapshot(serial, links, tables["folders"])


class _FoldersFromPaths:
    def __init__(self, tables: Tables) -> None:
        self._folders = tables["folders"]
        self._shelved = {key: a.get("groups", {}) for key, a in tables["arrangements"].items()}
        self._group_ids = set(tables["groups"]).union(*self._shelved.values())
        way = json.decode(tables["settings"].get("way", "{}"))
        self._way = make_id(way.get("kind", "topic"), *way.get("folder", ()))

    def id_for(self, path: Json, order: int) -> str:
        names = path["names"][1:] if path.get("root") else path["names"]
        key = "toolbar" if path.get("root") == "toolbar" else "main"
        if key == "toolbar":
            self._folders.setdefault(key, {"id": key, "name": path["names"][0]})
        for depth, name in enumerate(names, 1):
            # A folder that has a group takes its id, which ignored case and roots.
            old_id = "folder-" + make_id(*(step.casefold() for step in names[:depth]))
            parent, key = key, old_id if old_id in self._group_ids else make_id(key, name)
            folder = {"id": key, "name": name, "parent": parent, "order": order}
            ways = [self._way, *(way for way, groups in self._shelved.items() if key in groups)]
            self._folders.setdefault(key, folder | {"grouped_in": ways})
        return key


def _mark_crowded_toolbar(bookmarks: list[Json]) -> None:
    pages = (link for link in bookmarks if link.get("added"))
    places = [place for link in pages for place in link["places"] if place["folder"] == "toolbar"]
    for place in places[12:] if len(places) > 40 else ():
        place["is_overflow"] = True


def _snapshot(serial: int, links: list[Json], folders: Table) -> Json:
    """What one import brought, so that a newer export of it is recognised."""
    entries: defaultdict[str, list[str]] = defaultdict(list)
    for link in links:
        mark = f"{crc32(link['title'].encode()):08x}" if not link.get("edited") else "0" * 8
        for place in link["places"]:
            entries[key := place["folder"]].append(link["id"] + mark)
            while key != "main":
                entries.setdefault(key := folders[key].get("parent", "main"), [])
    seen = {
        key: {
            "name": folders.get(key, {}).get("name", ""),
            "parent": folders.get(key, {}).get("parent", "main"),
            "links": " ".join(held),
        }
        for key, held in entries.items()
    }
    return {"serial": serial, "folders": seen}
