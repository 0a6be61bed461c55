"""What a reader gives back."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from shoal.model.feeds import Feed
from shoal.model.folders import Entry
from shoal.model.items import FolderPath, Item
from shoal.model.links import CheckedLink
from shoal.model.record import make_id
from shoal.readers.bookmark_tree import BookmarkTree
from shoal.readers.feeds.channel import Channel
from shoal.readers.file import File, Listed
from shoal.readers.limits import check_count
from shoal.readers.strings import as_address, clean, distinct, one_line

ITEM_ADDRESS = re.compile(r"(?:https?|ftp|file):", re.IGNORECASE)
NO_ADDRESS = "no address"
MOST_PLACES_NAMED = 10


@dataclass
class Reading:
    items: list[Item] = field(default_factory=list)
    feeds: list[Feed] = field(default_factory=list)
    checked_links: list[CheckedLink] = field(default_factory=list)
    blobs: dict[str, bytes] = field(default_factory=dict)
    skipped: Counter[str] = field(default_factory=Counter)  # by reason
    skipped_at: dict[str, list[str]] = field(default_factory=dict)  # the first places, by reason
    warnings: list[str] = field(default_factory=list)
    channel: Channel | None = None  # a feed as it was published
    continuation: dict[str, str] = field(default_factory=dict)  # asks a service for the next page
    offered_feeds: list[str] = field(default_factory=list)  # the addresses that a page names
    inner: File | None = None  # what a compressed or wrapped file holds
    is_index: bool = False  # a table of links, which may come with a file for each
    slugs: dict[str, str] = field(default_factory=dict)  # the names of those files, by address
    members: list[Listed] = field(default_factory=list)  # of an archive
    tree: BookmarkTree = field(default_factory=BookmarkTree)
    bookmarklets: int = 0  # and other entries of the tree that have an address but are no item

    @property
    def is_empty(self) -> bool:
        if self.checked_links or len(self.tree.folders) > 1:
            return False
        return not (self.items or self.bookmarklets or self.feeds or self.skipped or self.members)

    def add(self, item: Item) -> None:
        self.items.append(item)
        check_count(len(self.items))

    def skip(self, reason: str, place: str = "") -> None:
        """Count an entry that is left out. `place` is such as "line 7"."""
        self.skipped[reason] += 1
        if place and len(places := self.skipped_at.setdefault(reason, [])) < MOST_PLACES_NAMED:
            places.append(place)

    def where_skipped(self) -> Iterator[str]:
        for reason, places in self.skipped_at.items():
            more = self.skipped[reason] - len(places)
            yield f"Skipped, {reason}: {', '.join(places)}{f' and {more:,} more' if more else ''}."

    def add_bookmark(
        self,
        url: str,
        title: str = "",
        text: str = "",
        date: int | None = None,
        folder: FolderPath | None = None,
        tags: Iterable[str] = (),
        note: str = "",
        entry: Entry | None = None,
        icon: str = "",
        **item_fields: object,
    ) -> None:
        """An item if its address is a page's or a file's, and otherwise only an entry.

        `entry` has its place in a browser's file. Other fields of an item may be given by name.
        """
        if not (url := as_address(url)):
            self.skipped[NO_ADDRESS] += 1
            return
        order = len(self.items) + self.bookmarklets
        check_count(order + 1)
        title, named = one_line(title), distinct(tags) if tags else ()
        if ITEM_ADDRESS.match(url):
            key, text, paths = make_id(url), clean(text), (folder,) if folder else ()
            item = Item(key, title, url, "bookmark", text, date, paths, named, order, icon=icon)
            is_plain = not (note or item_fields)
            self.items.append(item if is_plain else replace(item, note=clean(note), **item_fields))
        else:
            key, text = "", clean(f"{text}\n\n{note}")
            self.bookmarklets += 1
            if entry is None:
                parent, created = self.tree.folder_at(folder, order + 1), 1000 * (date or 0)
                entry = Entry(f"bookmarklet {order}", "", parent, order=order + 1, created=created)
        if entry:
            self.tree.entries.append(
                replace(entry, item=key, title=title, text=text, url=url, tags=named, icon=icon)
            )
