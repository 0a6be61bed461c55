"""Telling which of a backup's folders and entries are ours under another id.

Two devices that each took in the same bookmarks, or made the same group, gave them their own ids.
"""

from collections import defaultdict
from functools import cached_property

from msgspec.structs import replace

from shoal.model.folders import ROOTS, Entry
from shoal.model.library import Changes, Library
from shoal.model.sources import LIVE, unpacked
from shoal.tree.groups import Tree


def under_our_ids(ours: Library, theirs: Library) -> Library:
    """The backup's library. Each id that it had for something of ours has that as its heir."""
    if not (ours.folders or ours.entries):
        return theirs
    ids = _Aliases(ours, theirs).ids
    renamed = theirs.copy()
    changes = Changes(heirs=dict(ids))
    for name in ("folders", "entries"):
        table = getattr(changes, name)
        for key, node in getattr(theirs, name).items():
            if key in ids or node.parent in ids:
                table[key] = None
                new = replace(node, id=ids.get(key, key), parent=ids.get(node.parent, node.parent))
                table[new.id] = new
        for key, alias in ids.items():
            if clocks := theirs.clocks.get(f"{name}/{key}"):
                changes.clocks |= {f"{name}/{key}": None, f"{name}/{alias}": clocks}
    renamed.apply(changes)
    return renamed


class _Aliases:
    def __init__(self, ours: Library, theirs: Library) -> None:
        self._ours, self._theirs = ours, theirs
        self.ids: dict[str, str] = {}
        # What only one side has ever had, and so may be the other's.
        self._free, self._unknown = _only_in(ours, theirs), _only_in(theirs, ours)
        for key, heir in sorted(ours.heirs.items()):
            if key in self._unknown or self._is_gone_there(key):
                self._take(key, heir)
        for key in sorted(self._free & theirs.heirs.keys()):
            if theirs.heirs[key] in self._unknown:
                self._take(theirs.heirs[key], key)
        self._match_folders()
        self._match_entries()

    def _is_gone_there(self, key: str) -> bool:
        paths = f"folders/{key}", f"entries/{key}"
        return any(path in self._theirs.clocks and path not in self._ours.clocks for path in paths)

    def _take(self, key: str, ours: str | None) -> None:
        if ours in self._free and ours and key not in self.ids:
            self._free.remove(ours)
            self.ids[key] = ours

    def _match_folders(self) -> None:
        spots: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        for key in sorted(self._free & self._ours.groups.keys()):
            folder = self._ours.groups[key]
            spots[folder.above, folder.name.casefold()].append(key)
        for key in Tree(self._theirs).paths:
            if key in self._unknown:
                folder = self._theirs.groups[key]
                for namesake in spots[
                    self.ids.get(folder.above, folder.above), folder.name.casefold()
                ]:
                    self._take(key, namesake)

    def _match_entries(self) -> None:
        """One in the same folder; or else the link's home, unless two files gave it two."""
        spots: defaultdict[tuple[str, str, str], list[str]] = defaultdict(list)
        for key in sorted(self._free & self._ours.entries.keys()):
            entry = self._ours.entries[key]
            spots[entry.item, entry.url, entry.parent].append(key)
        entries = [
            self._theirs.entries[key] for key in sorted(self._unknown & self._theirs.entries.keys())
        ]
        for entry in entries:
            if there := spots[entry.item, entry.url, self.ids.get(entry.parent, entry.parent)]:
                self._take(entry.id, there.pop())
        for entry in entries:
            home = next(iter(self._ours.entries_of(entry.item)), None)
            if home and not entry.is_extra and self._are_one(home, entry):
                self._take(entry.id, home.id)
        if LIVE in self._ours.sources:  # a second entry would become a second bookmark
            for (item, url, _), there in [*spots.items()]:
                spots[item, url, ""] += there
            for entry in entries:
                for key in spots[entry.item, entry.url, ""]:
                    self._take(entry.id, key)

    def _are_one(self, ours: Entry, theirs: Entry) -> bool:
        is_given = ours.placed == theirs.placed == "given"
        return not is_given or (ours.id in self._kin[0] and theirs.id in self._kin[1])

    @cached_property
    def _kin(self) -> tuple[set[str], set[str]]:
        """The entries that each side has from a profile which both know."""
        entries: tuple[set[str], set[str]] = set(), set()
        for key, ours in self._ours.sources.items():
            for other, theirs in self._theirs.sources.items():
                if not ours.is_export and (key == other or {*ours.digests} & {*theirs.digests}):
                    entries[0].update(unpacked(ours.tree).entries)
                    entries[1].update(unpacked(theirs.tree).entries)
        return entries


def _only_in(library: Library, other: Library) -> set[str]:
    return {
        key
        for name in ("folders", "entries")
        for key in getattr(library, name).keys() - getattr(other, name).keys()
        if key not in ROOTS and f"{name}/{key}" not in other.clocks
    }
