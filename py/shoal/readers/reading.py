"""What a reader gives back."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from shoal.model.feeds import Feed
from shoal.model.folders import Place
from shoal.model.items import Attributes, Extra, Folder, Item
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
    extras: list[Extra] = field(default_factory=list)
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
    tree: BookmarkTree | None = None  # of a browser's file

    @property
    def is_empty(self) -> bool:
        if self.checked_links or (self.tree and len(self.tree.folders) > 1):
            return False
        return not (self.items or self.extras or self.feeds or self.skipped or self.members)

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
        folder: Folder | None = None,
        tags: Iterable[str] = (),
        note: str = "",
        places: tuple[Place, ...] = (),
        icon: str = "",
        attributes: Attributes = (),
        **item_fields: object,
    ) -> None:
        """An item if its address is a page's or a file's, and otherwise an extra.

        Any further field of an item may be given by name.
        """
        if not (url := as_address(url)):
            self.skipped[NO_ADDRESS] += 1
            return
        order = len(self.items) + len(self.extras)
        check_count(order + 1)
        bookmark = (Item if ITEM_ADDRESS.match(url) else Extra)(
            id=make_id(url),
            url=url,
            title=one_line(title),
            text=clean(text),
            date=date,
            folders=(folder,) if folder else (),
            tags=distinct(tags) if tags else (),
            order=order,
            places=places,
            icon=icon,
            attributes=attributes,
        )
        if isinstance(bookmark, Item):
            if note or item_fields:
                bookmark = replace(bookmark, note=clean(note), **item_fields)
            self.items.append(bookmark)
        else:
            self.extras.append(replace(bookmark, text=clean(f"{text}\n\n{note}")))
