"""Items, and the bodies that documents keep in the blob store."""

import re
from typing import Literal

from shoal.model.cards import Card
from shoal.model.citations import Citation, short_authors
from shoal.model.collages import Piece
from shoal.model.folders import Place
from shoal.model.groups import Group
from shoal.model.links import LinkCheck
from shoal.model.record import Record
from shoal.model.wording import day

Kind = Literal["bookmark", "entry", "page", "pdf", "text", "record", "image", "note"]
Root = Literal["", "main", "toolbar", "menu", "other", "mobile", "reading"]
# By the lower-case names of bookmark HTML: shortcuturl (the keyword), post_data and so on.
Attributes = tuple[tuple[str, str], ...]
HOST = re.compile(r"\w+://(?:[^/?#@]*@)?(?:www\.)?(\[[^\]/]*\]|[^/?#:]*)", re.IGNORECASE)


class Folder(Record, frozen=True):
    """Where an item was filed, as its file spelt it."""

    names: tuple[str, ...]
    root: Root = ""  # set when names[0] is a browser's own folder

    @property
    def topic(self) -> tuple[str, ...]:
        """The names that the person chose."""
        return self.names[1:] if self.root else self.names


class Item(Record, frozen=True):
    id: str
    title: str
    url: str | None = None
    kind: Kind = "bookmark"
    text: str = ""  # the description; for an item with a body, its opening
    date: int | None = None  # seconds since 1970, UTC
    folders: tuple[Folder, ...] = ()  # the first is where it was first filed
    tags: tuple[str, ...] = ()
    order: int = 0  # its place in the file it came from
    authors: tuple[str, ...] = ()
    has_body: bool = False  # the blob store holds a Body under body_key(id)
    image: str = ""  # a blob key, or a web address that loads only once allowed
    feed: str = ""  # the id of the feed that an entry came from
    also_in: tuple[str, ...] = ()  # the ids of other feeds that carry the same entry
    guid: str = ""  # what its feed calls an entry
    fetched: int = 0  # when a fetch last added or replaced its body
    check: LinkCheck | None = None  # the last check of its link
    hops: int = 0  # how many links a crawl followed to reach it
    added: int = 0  # when it entered the library
    read: bool = False
    starred: bool = False
    edited: bool = False
    note: str = ""  # the person's own words about it
    places: tuple[Place, ...] = ()  # its entries in the browser; the first follows its filing
    icon: str = ""  # a key of the library's icons
    attributes: Attributes = ()  # kept only to be written back
    is_new: bool = False  # the latest of several exports from one browser added it
    citation: Citation | None = None
    link_names: tuple[str, ...] = ()  # what other notes call a note in their links, in lower case
    links_to: tuple[str, ...] = ()  # the link names of the notes that it links to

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


class Extra(Record, frozen=True):
    """A bookmarklet or other entry that is no item, kept to be written back on export."""

    id: str
    url: str
    title: str
    folders: tuple[Folder, ...] = ()
    date: int | None = None
    text: str = ""
    tags: tuple[str, ...] = ()
    order: int = 0
    places: tuple[Place, ...] = ()
    icon: str = ""
    attributes: Attributes = ()


class Removal(Record, frozen=True):
    """What the person removed. It outlasts the trash, so that no import brings the item back."""

    at: int
    item: Item | None = None  # None once the trash is emptied
    # The rest says how the item stood, so that restoring puts it back as it was.
    group: str = ""
    by_person: bool = False
    doubtful: bool = False
    emptied: tuple[Group, ...] = ()  # the groups that went with it, from the top down
    way: str = ""  # the key of the way of organising that those groups belong to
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


def description(link: Item | Extra) -> str:
    """For a format that has one field for both the text and the person's note."""
    note = link.note if isinstance(link, Item) else ""
    return "\n\n".join(filter(None, (link.text, note)))


def is_keyword_search(link: Item | Extra) -> bool:
    """Chrome's import makes no bookmark of such a link."""
    attributes = dict(link.attributes)
    return "post_data" in attributes or ("shortcuturl" in attributes and "%s" in (link.url or ""))


def site_of(url: str) -> str:
    """The host in lower case, without "www."."""
    return host[1].lower() if (host := HOST.match(url)) else ""


def body_key(item_id: str) -> str:
    return f"{item_id}/body.json"


def owner_of(blob_key: str) -> str:
    return blob_key.partition("/")[0]


def image_key(item_id: str, name: str) -> str:
    """Every blob's key starts with its item's id. The name's ending gives the image's type."""
    return f"{item_id}/{name}"
