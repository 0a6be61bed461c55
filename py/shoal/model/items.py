"""Items, and the bodies that documents keep in the blob store."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from shoal.language.wording import day
from shoal.model.cards import Card
from shoal.model.citations import Citation, kept_citation, short_authors
from shoal.model.collages import Piece
from shoal.model.folders import Entry, Folder, Root
from shoal.model.links import LinkCheck
from shoal.model.record import Record
from shoal.model.rules import BOTH_TEXTS, LATER, OURS, THEIRS, UNION, MergeRule, union

Kind = Literal["bookmark", "entry", "page", "pdf", "text", "record", "image", "note"]

HOST = re.compile(r"\w+://(?:[^/?#@]*@)?(?:www\.)?(\[[^\]/]*\]|[^/?#:]*)", re.IGNORECASE)


class FolderPath(Record, frozen=True):
    """Where a file had an item, as it spelt that. It is evidence, and no part of the tree."""

    names: tuple[str, ...]
    root: Root = ""  # set when names[0] is a browser's own folder

    @property
    def topic(self) -> tuple[str, ...]:
        """The names that the person chose."""
        return self.names[1:] if self.root else self.names


def _title_firmness(item: "Item") -> int:
    return 2 if "title" in item.edited else item.title not in ("", item.url)


def _older(first: int | None, second: int | None) -> int | None:
    return min(date for date in (first, second) if date is not None)


def _later_check(first: LinkCheck | None, second: LinkCheck | None) -> LinkCheck:
    return max(filter(None, (first, second)), key=lambda check: check.at)


# A page that is both fetched and bookmarked is a bookmark with content.
_KIND = MergeRule(lambda first, second: second if second == "bookmark" else first)
_CONTENT = MergeRule(None, True, lambda item: bool(item.body or item.image), ("image", "fetched"))


class Item(Record, frozen=True):
    id: str
    title: Annotated[str, MergeRule(None, True, _title_firmness)]
    url: str | None = None
    kind: Annotated[Kind, _KIND] = "bookmark"
    text: Annotated[str, BOTH_TEXTS] = ""  # the description; for an item with a body, its opening
    date: Annotated[int | None, MergeRule(_older)] = None  # seconds since 1970, UTC
    was_in: Annotated[tuple[FolderPath, ...], UNION] = ()
    tags: Annotated[tuple[str, ...], UNION] = ()
    order: Annotated[int, OURS] = 0  # its place in the file it came from
    authors: Annotated[tuple[str, ...], THEIRS] = ()
    body: Annotated[str, _CONTENT] = ""  # the key of a Body in the blob store
    image: str = ""  # a blob key, or a web address that loads only once allowed
    fetched: int = 0  # when a fetch last added or replaced its body
    feed: str = ""  # the id of the feed that an entry came from
    also_in: Annotated[tuple[str, ...], MergeRule(union)] = ()  # other feeds that carry the entry
    guid: str = ""  # what its feed calls an entry
    check: Annotated[LinkCheck | None, MergeRule(_later_check)] = None  # of its link
    hops: Annotated[int, MergeRule(min)] = 0  # how many links a crawl followed to reach it
    added: int = 0  # when it entered the library
    read: Annotated[bool, LATER] = False
    starred: Annotated[bool, LATER] = False
    edited: Annotated[tuple[str, ...], MergeRule(union)] = ()  # the fields that the person wrote
    note: Annotated[str, BOTH_TEXTS] = ""  # the person's own words about it
    icon: str = ""  # a key of the library's icons
    is_new: Annotated[bool, OURS] = False  # the latest import that added its kind added it
    citation: Annotated[Citation | None, MergeRule(kept_citation)] = None
    # What other notes call a note in their links, in lower case, and the same of those it links to.
    link_names: Annotated[tuple[str, ...], THEIRS] = ()
    links_to: Annotated[tuple[str, ...], THEIRS] = ()

    @property
    def is_bookmark(self) -> bool:
        """Whether it goes back to a browser: the person bookmarked, saved or starred its page."""
        is_saved = self.kind in ("page", "pdf") and bool(self.fetched) and not self.hops
        return self.url is not None and (self.kind == "bookmark" or self.starred or is_saved)

    @property
    def label(self) -> str:
        """What to show: a bookmark may have no title, and is exported without one."""
        return self.title or self.url or ""

    @property
    def site(self) -> str:
        return site_of(self.url or "")

    @property
    def source(self) -> str:
        """Where it is from, in a few words: a reference's authors and year, or else the site."""
        if self.kind != "record":
            return self.site
        return f"{short_authors(self.authors) or self.site} {day(self.date)[:4]}".strip()

    @property
    def link_status(self) -> str:
        """A LinkStatus, or empty if its present address was never checked."""
        return self.check.status if self.check and self.check.url == self.url else ""


class Removal(Record, frozen=True):
    """What the person removed. It outlasts the trash, so that no import brings the item back."""

    at: int
    item: Item | None = None  # None once the trash is emptied
    # The rest says how the item stood, so that restoring puts it back as it was.
    entries: tuple[Entry, ...] = ()
    folders: tuple[Folder, ...] = ()  # those around them that go when they are empty
    card: Card | None = None
    pieces: tuple[Piece, ...] = ()


class Element(Record, frozen=True):
    """A passage or an image of a document. An image's text is its caption."""

    text: str
    image: str = ""  # as Item.image
    is_heading: bool = False


class Link(Record, frozen=True):
    url: str
    text: str = ""


class Body(Record, frozen=True):
    """A document's content, stored as JSON."""

    elements: tuple[Element, ...] = ()
    links: tuple[Link, ...] = ()

    @property
    def text(self) -> str:
        return "\n\n".join(element.text for element in self.elements if element.text)


def site_of(url: str) -> str:
    """The host in lower case, without "www."."""
    return host[1].lower() if (host := HOST.match(url)) else ""


def body_key(item_id: str) -> str:
    return f"{item_id}/body.json"


def owner_of(blob_key: str) -> str:
    """An item's id at first, but content moves with a new address, and a new text gets new keys."""
    return blob_key.partition("/")[0]


def image_key(item_id: str, name: str) -> str:
    """Every blob's key starts with its owner. The name's ending gives the image's type."""
    return f"{item_id}/{name}"


def note_links(items: Sequence[Item]) -> Iterator[tuple[int, int]]:
    """The places of each note and of one that it links to. Of namesakes, its neighbour counts."""
    named: dict[str, list[int]] = {}
    for place, item in enumerate(items):
        for name in item.link_names:
            named.setdefault(name, []).append(place)
    for source, item in enumerate(items if named else ()):
        targets = (
            next((at for at in named[name] if items[at].was_in == item.was_in), named[name][0])
            for name in item.links_to
            if name in named
        )
        yield from ((source, target) for target in dict.fromkeys(targets) if target != source)
