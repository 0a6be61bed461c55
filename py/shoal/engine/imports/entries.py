"""Telling which of a feed's entries the library already has, or has had."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property

from msgspec.structs import replace

from shoal.engine.imports.renaming import rename_items
from shoal.model.items import Item
from shoal.model.library import Library
from shoal.model.record import make_id
from shoal.readers.feeds.identity import FeedSigns, Signs
from shoal.readers.reading import Reading


class KnownEntries:
    """For one import. An entry that several feeds carry is one item, listed under each."""

    def __init__(self, draft: Library) -> None:
        self._draft = draft
        self._arriving: dict[str, Item] = {}  # new in the reading at hand

    def identify(self, reading: Reading, outdated: Collection[str]) -> int:
        """Give each entry its lasting id.

        Known ones take their new headlines here, unless their feed is `outdated`. They then leave
        the reading, and their number is returned.
        """
        by_feed: defaultdict[str, dict[str, Item]] = defaultdict(dict)
        for item in reading.items:
            if item.kind == "entry":
                by_feed[item.feed].setdefault(item.id, item)
        ids: dict[str, str] = {}
        retitled: set[tuple[str, str]] = set()
        for feed, entries in by_feed.items():
            for entry, item_id in self._lasting_ids(feed, list(entries.values()), ids):
                ids[entry.id] = item_id
                known = self._draft.items.get(item_id)
                self._note(item_id, entry, feed not in outdated)
                if known and known.title != self._draft.items[item_id].title:
                    retitled.add((feed, item_id))
        count = len(reading.items)
        rename_items(reading, ids)
        reading.items = [
            replace(item, also_in=first.also_in) if (first := self._arriving.get(item.id)) else item
            for item in reading.items
            if (item.feed, item.id) not in retitled
        ]
        self._arriving = {}
        return count - len(reading.items)

    @cached_property
    def _stored(self) -> list[Item]:
        """Those in the trash too."""
        trashed = (removal.item for removal in self._draft.removed.values() if removal.item)
        entries = [item for item in (*self._draft.items.values(), *trashed) if item.feed]
        return sorted(entries, key=lambda item: (item.added, item.id))

    @cached_property
    def _of_feed(self) -> defaultdict[str, dict[str, None]]:
        ids: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for item in self._stored:
            for feed in (item.feed, *item.also_in):
                ids[feed][item.id] = None
        return ids

    @cached_property
    def _by_link(self) -> dict[tuple[str, object], str]:
        """By link and GUID or, for an entry without a GUID, by link and date."""
        signs = ((_signs(item), item.id) for item in self._stored if item.url)
        return {(each.link, each.guid or each.date): item_id for each, item_id in signs}

    def _in_another_feed(self, signs: FeedSigns, entry: Signs) -> str | None:
        marks = filter(None, (entry.guid, entry.date)) if signs.has_own_link(entry) else ()
        return next(filter(None, (self._by_link.get((entry.link, mark)) for mark in marks)), None)

    def _find(self, item_id: str) -> Item | None:
        removal = self._draft.removed.get(item_id)
        found = self._draft.items.get(item_id) or self._arriving.get(item_id)
        return found or (removal.item if removal else None)

    def _lasting_ids(
        self, feed: str, entries: list[Item], settled: dict[str, str]
    ) -> list[tuple[Item, str]]:
        items, removed = self._draft.items, self._draft.removed
        # Format version 1 stored an entry under the id that the reader gives.
        exact = {
            entry.id: entry.id for entry in entries if entry.id in items or entry.id in removed
        }
        exact |= {entry.id: settled[entry.id] for entry in entries if entry.id in settled}
        taken = set(exact.values())
        earlier = [
            old for key in self._of_feed[feed] if key not in taken and (old := self._find(key))
        ]
        signs = FeedSigns(list(map(_signs, entries)))
        open_places = [place for place, entry in enumerate(entries) if entry.id not in exact]
        pairs = signs.pairs(list(map(_signs, earlier)), open_places)
        taken.update(old.id for old in earlier)
        found = []
        for place, (entry, new) in enumerate(zip(entries, signs.entries, strict=True)):
            if entry.id in exact:
                item_id = exact[entry.id]
            elif place in pairs:
                item_id = earlier[pairs[place]].id
            elif (shared := self._in_another_feed(signs, new)) and shared not in taken:
                item_id = shared
            else:
                item_id = _new_id(signs, new, feed)
                apart = make_id(item_id, entry.id, str(entry.date), entry.text)
                if item_id in taken or apart in removed:  # another story has this GUID and link
                    item_id = apart
            taken.add(item_id)
            found.append((entry, item_id))
        return found

    def _note(self, item_id: str, entry: Item, is_current: bool) -> None:
        self._of_feed[entry.feed][item_id] = None
        table = self._draft.items if item_id in self._draft.items else self._arriving
        if (known := table.get(item_id)) is None:
            table[item_id] = replace(entry, id=item_id)
        elif entry.feed != known.feed:
            table[item_id] = replace(known, also_in=tuple(sorted({*known.also_in, entry.feed})))
        elif is_current:
            title = known.title if "title" in known.edited else entry.title or known.title
            table[item_id] = replace(known, title=title, guid=entry.guid)


def _signs(entry: Item) -> Signs:
    return Signs.of(entry.guid, entry.url, entry.title, entry.date, entry.text)


def _new_id(signs: FeedSigns, entry: Signs, feed: str) -> str:
    """From what a publisher leaves alone, so that a removed entry is known after an edit.

    With a link it does not depend on the feed, so a section's feed finds the main feed's item.
    """
    is_named = signs.has_own_guid(entry) and (signs.has_own_link(entry) or not entry.link)
    return make_id("entry", entry.link or feed, entry.guid, "" if is_named else entry.title)
