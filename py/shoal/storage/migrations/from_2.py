"""Version 2 had the browser's folders apart from Shoal's groups, and a set of groups for each of
three ways of organising. The way in use becomes the one tree, and the others become versions.
"""

import zlib
from base64 import b64encode
from collections import Counter, defaultdict
from typing import Any

from msgspec import json

from shoal.model.library import Table
from shoal.model.record import make_id

Tables = dict[str, Table]
Json = dict[str, Any]

ROOTS = "toolbar", "main", "menu", "other", "mobile", "reading"
WAYS = {make_id("folders"): "folders", make_id("topic"): "topic"}
RETIRED = "overgrown", "vague", "area"  # kinds of proposal
LABELS = {"folders": "Your own folders", "topic": "By topic", "tidy": "One folder tidied"}


def migrate(tables: Tables) -> None:
    way = json.decode(tables["settings"].pop("way", '{"kind":"folders"}')).get("kind", "topic")
    old = _OldLibrary(tables)
    tree = _OneTree(old, way, tables["groups"], tables["filings"])
    _keep_other_ways(tables, old, way)
    for key, snapshot in tables["snapshots"].items():
        tables["sources"][key] = _source(snapshot, old, tree)
    for removal in tables["removed"].values():
        _convert_removal(removal, tree)
    tables["heirs"] = _heirs(old, tree)
    tables["folders"], tables["entries"] = tree.folders, tree.entries
    for item in old.items.values():
        item["was_in"] = item.pop("folders", [])
        item["body"] = f"{item['id']}/body.json" if item.pop("has_body", False) else ""
        item["edited"] = ["title", "tags", "note"] if item.get("edited") else []  # it does not say
    tables["proposals"] = {k: p for k, p in tables["proposals"].items() if p["why"] not in RETIRED}
    for name in ("groups", "filings", "extras", "arrangements", "snapshots"):
        tables.pop(name, None)


class _OldLibrary:
    def __init__(self, tables: Tables) -> None:
        self.records, self.extras, self.live = tables["folders"], tables["extras"], tables["items"]
        trashed = (removal["item"] for removal in tables["removed"].values() if removal.get("item"))
        self.items: Table = {item["id"]: item for item in trashed} | self.live

    def lineage(self, key: str) -> list[str]:
        steps = [key]
        while steps[-1] not in ROOTS:
            steps.append(self.records.get(steps[-1], {}).get("parent", "main"))
        return steps[::-1]

    def entries(self, link: Json) -> list[Json]:
        """One for each of its places, as the browser had them."""
        entries, counts = [], Counter[str]()
        for place in link.get("places") or [{"order": -1}]:
            parent = place.get("folder", "main")
            key = f"{link['id']}-{parent}" + (f"-{counts[parent]}" if counts[parent] else "")
            counts[parent] += 1
            own = {
                name: place[name]
                for name in ("created", "modified", "guid", "title")
                if name in place
            }
            is_loose = parent in ROOTS and (parent != "toolbar" or place.get("is_overflow"))
            entry = {"id": key, "item": link["id"], "parent": parent, **own}
            entry |= {"order": place.get("order", 0) + 1, "attributes": link.get("attributes", [])}
            entries.append(entry | {"placed": "shoal" if is_loose else "given"})
        return entries


class _OneTree:
    """What the export of one way of organising held, with the groups that its Map showed."""

    def __init__(self, old: _OldLibrary, way: str, groups: Table, filings: Table) -> None:
        self._old, self.way, self._groups = old, way, groups
        self.folders: Table = {root: self._kept(root) for root in old.records.keys() & ROOTS}
        self.entries: Table = {}
        homes: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for key, item in old.live.items():
            self.entries |= {e["id"]: e for e in self.entries_of(item, filings.get(key))}
            if path := self._path(filings.get(key, {}).get("group", "")):
                homes[path[0]].update(old.lineage(e["parent"])[0] for e in old.entries(item)[:1])
        self.folders |= {key: self.folder(group, homes[key]) for key, group in groups.items()}
        self._trade_places()
        for extra in old.extras.values():
            self._add_bookmarklet(extra)
        for key in self.folders.keys() & old.records.keys():
            for order in old.records[key].get("separators", ()):
                name = f"rule-{key}-{order}"
                self.entries[name] = {"id": name, "parent": key, "order": order + 1}

    def folder(self, group: Json, roots: Counter[str]) -> Json:
        key, old = group["id"], self._old
        record = self._kept(key) if key in old.records or key in ROOTS else {}
        root = max(sorted(roots), key=roots.__getitem__, default="main")
        if record:
            root = "main" if key in ROOTS else old.lineage(key)[0]
        elif self.way == "topic" or root in ("mobile", "reading"):
            root = "main"
        parent = group.get("parent") or root
        order = record["order"] if record.get("parent") == parent else 0
        is_untitled = record and not record.get("name") and group.get("name") == "Untitled folder"
        name = "" if is_untitled else group.get("name", "")
        own = {"name": name, "parent": parent, "order": order}
        return record | {"by_person": key in ROOTS} | group | own

    def entries_of(self, item: Json, filing: Json | None) -> list[Json]:
        """Its home follows its filing. Its other entries stay, if their folders do."""
        entries, group = self._old.entries(item), (filing or {}).get("group", "")
        path = set(self._path(group)) if self.way == "tidy" else set()
        home = next((e for e in entries if path & {*self._old.lineage(e["parent"])}), entries[0])
        others = [e | {"is_extra": True} for e in entries if e is not home and self._stays(e)]
        if filing is None:
            return [home | {"placed": "waiting", "parent": "main"}, *others]
        is_persons, was_loose = filing.get("by_person"), home["placed"] == "shoal"
        if home["parent"] == "toolbar" and not (was_loose or is_persons or group == "toolbar"):
            others.append(
                home | {"is_extra": True}
            )  # it was on the Map by topic, but exported here
            home = home | {"id": f"{home['id']}-filed"}
        is_in_root = was_loose and not (is_persons and home["parent"] == "toolbar")
        parent = group or (home["parent"] if is_in_root else "main")
        placed = "doubtful" if filing.get("doubtful") else "shoal"
        if is_persons or group == "toolbar":
            placed = "given" if parent == home["parent"] and group else "person"
        if parent != home["parent"]:
            if there := next((e for e in others if e["parent"] == parent), None):
                return [there | {"is_extra": False}, *(e for e in others if e is not there)]
            others = [e for e in others if not (was_loose and e["placed"] == "shoal")]
            home = home | {"order": 0}
        if item.get("edited"):
            home = home | {"title": None}
        return [home | {"parent": parent, "placed": placed}, *others]

    def _stays(self, entry: Json) -> bool:
        parent = entry["parent"]
        if entry["placed"] == "shoal":
            return self.way == "tidy" or (self.way == "folders" and parent != "toolbar")
        return parent == "toolbar" or parent in self._groups

    def _path(self, key: str) -> list[str]:
        if key not in self._groups:
            return []
        return [*self._path(self._groups[key].get("parent", "")), key]

    def _kept(self, key: str) -> Json:
        record = self._old.records.get(
            key, {"id": key, "name": "Bookmarks bar" * (key == "toolbar")}
        )
        own = {"parent": record.get("parent", "main"), "order": record.get("order", 0) + 1}
        return {**record, **own, "by_person": True, "is_imported": True}

    def _trade_places(self) -> None:
        """The groups that the person put in order take each other's places."""
        ranked = defaultdict(list)
        for key in sorted(self._groups, key=lambda key: self._groups[key].get("order", 0)):
            if self._groups[key].get("order"):
                ranked[self.folders[key]["parent"]].append(self.folders[key])
        last = max(
            (n["order"] for n in (*self.folders.values(), *self.entries.values())), default=0
        )
        for folders in ranked.values():
            orders = sorted(each["order"] or last + n for n, each in enumerate(folders, 1))
            for folder, order in zip(folders, orders, strict=True):
                folder["order"] = order

    def _add_bookmarklet(self, extra: Json) -> None:
        """By topic it kept its old folder. Otherwise it went to what was left around that."""
        own = {
            name: extra[name] for name in ("title", "text", "url", "tags", "icon") if name in extra
        }
        for entry in self._old.entries(extra):
            root, *steps = self._old.lineage(entry["parent"])
            if self.way == "topic":
                known = (s for s in steps if s in self._old.records and s not in self.folders)
                self.folders |= {step: self._kept(step) for step in known}
            parent = next((step for step in reversed(steps) if step in self.folders), root)
            created = entry.get("created") or 1000 * (extra.get("date") or 0)
            place = {"item": "", "parent": parent, "placed": "given", "created": created}
            self.entries[entry["id"]] = own | entry | place


def _keep_other_ways(tables: Tables, old: _OldLibrary, way: str) -> None:
    """The person's own folders could always be switched to, even if they never had been."""
    shelved = dict(tables["arrangements"])
    if way != "folders" and old.records.keys() - set(ROOTS):
        shelved.setdefault(make_id("folders"), {})
    for at, (key, arrangement) in enumerate(sorted(shelved.items()), 1):
        kind = WAYS.get(key, "tidy")
        groups, filings = (dict(arrangement.get(name, {})) for name in ("groups", "filings"))
        if kind == "folders":
            _file_by_folders(old, key, groups, filings)
        tree = _OneTree(old, kind, groups, filings)
        packed = _packed(tree.folders, tree.entries, arrangement.get("cards", {}))
        version = {"at": at, "label": LABELS[kind], "tree": packed, "is_kept": True}
        tables["versions"][key] = version | {"folders": len(tree.folders.keys() - set(ROOTS))}


def _file_by_folders(old: _OldLibrary, way_key: str, groups: Table, filings: Table) -> None:
    """What came in while that way was shelved."""
    is_begun = bool(groups or filings)
    for key in sorted(old.records.keys() - set(ROOTS), key=lambda key: len(old.lineage(key))):
        record = old.records[key]
        if key not in groups and not (is_begun and way_key in record.get("grouped_in", ())):
            parent = next((step for step in reversed(old.lineage(key)[1:]) if step in groups), "")
            group = {"id": key, "name": record.get("name", ""), "parent": parent}
            groups[key] = group | {"colour": len(groups), "by_person": True}
    for key in old.live.keys() - filings.keys():
        home = old.entries(old.live[key])[0]
        if home["placed"] == "given" and (home["parent"] in groups or home["parent"] == "toolbar"):
            filings[key] = {"group": home["parent"], "by_person": True}


def _source(snapshot: Json, old: _OldLibrary, tree: _OneTree) -> Json:
    """A snapshot had only the id of each link, and a checksum of its title."""
    is_export, folders, entries = snapshot.get("is_export", False), {}, dict[str, Json]()
    for key, seen in snapshot["folders"].items():
        record = {} if is_export else old.records.get(key, {})
        folder = {"id": key, "name": seen.get("name", ""), "parent": seen.get("parent") or "main"}
        dates = {name: record[name] for name in ("created", "modified", "guid") if name in record}
        folders[key] = folder | dates | {"order": record.get("order", -1) + 1}
        for word in seen.get("links", "").split():
            if not (link := old.items.get(word[:-8]) or old.extras.get(word[:-8])):
                continue
            free = [entry for entry in old.entries(link) if entry["id"] not in entries]
            now = (e for e in free if tree.entries.get(e["id"], {}).get("parent") == key)
            then = (e for e in free if e["parent"] == key)
            for entry in [*(now if is_export else then), *free][:1]:
                title = entry.get("title") or link["title"]
                is_same = f"{zlib.crc32(title.encode()):08x}" == word[-8:]
                entries[entry["id"]] = entry | {
                    "item": link["id"] if link["id"] in old.items else "",
                    "parent": key,
                    "order": entry["order"] if entry["parent"] == key and not is_export else 0,
                    "title": title if is_same else None,
                    "url": link.get("url") or "",
                }
    kept = {name: snapshot[name] for name in ("browser", "latest", "digests") if name in snapshot}
    tree_then = _packed(folders, entries, {})
    took_export = {"took_export": 1} if len(snapshot.get("digests", ())) > 1 else {}
    return (
        {"at": snapshot["serial"] + 2, "tree": tree_then, "is_export": is_export}
        | kept
        | took_export
    )


def _convert_removal(removal: Json, tree: _OneTree) -> None:
    if item := removal.get("item"):
        is_filed = removal.get("group") or removal.get("by_person")
        removal["entries"] = tree.entries_of(item, removal if is_filed else None)
        removal["folders"] = [tree.folder(group, Counter()) for group in removal.get("emptied", ())]


def _heirs(old: _OldLibrary, tree: _OneTree) -> Table:
    """For a folder that has no group: where the person moved most of its links, or sorted them."""
    went: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for item in old.live.values():
        home = old.entries(item)[0]
        now = tree.entries.get(home["id"], {})
        went[home["parent"]][now.get("parent", "") if now.get("placed") == "person" else ""] += 1
    heirs = {"unsorted": "main"} if tree.entries else {}
    for key in old.records.keys() - tree.folders.keys():
        for heir, count in went[key].most_common(1):
            if heir in tree.folders and heir not in ROOTS and 2 * count > went[key].total():
                heirs[key] = heir
        if tree.way != "folders":
            around = (step for step in reversed(old.lineage(key)[1:]) if step in tree.folders)
            heirs.setdefault(key, next(around, "main"))
    return heirs


def _packed(folders: Table, entries: Table, cards: Table) -> str:
    content = json.encode({"folders": folders, "entries": entries, "cards": cards})
    return b64encode(zlib.compress(content, 1)).decode()
