"""The jobs that reach the web, and the reading list."""

from collections.abc import Iterable
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from shoal.model.feeds import Feed
from shoal.model.items import Item
from shoal.model.record import Record
from shoal.protocol.job import Feature, Job
from shoal.protocol.jobs.imports import Imported

Asked = TypeVar("Asked")


class Fetch(Struct, Generic[Asked]):
    """A request that runs beside other jobs, and so cannot read the library."""

    asked: Asked
    now: int
    proxy: str = ""
    channel: str = ""  # for its progress, and for Stop
    has_access: bool = False  # to all sites, which only the extension can be given


class Downloaded(Record, frozen=True):
    """What a fetch brought. The page hands it back to be merged when the queue is free."""

    content: bytes  # only the worker reads it
    now: int
    was_blocked: bool = False  # a command or a proxy might have read more


class Subscribe(Record, frozen=True):
    address: str  # of a feed, of a page that names one, or of an OPML file


class Refresh(Record, frozen=True):
    feeds: tuple[Feed, ...]


class Crawl(Record, frozen=True):
    """With no hops it adds the one page."""

    address: str
    hops: int = 0
    pages: int = 1
    pause: float = 1.0  # seconds between two requests to one site
    same_site: bool = True


class Seed(Record, frozen=True):
    query: str
    count: int
    wiki: str = "en"  # a language of Wikipedia, or the address of any MediaWiki's api.php


class Harvest(Record, frozen=True):
    address: str
    count: int
    set: str = ""
    since: str = ""  # YYYY-MM-DD


class CheckLinks(Record, frozen=True):
    urls: tuple[str, ...]
    private: bool = False  # also ask local and private addresses


class Clip(Record, frozen=True):
    """What the bookmarklet sends, or Save this page."""

    url: str
    title: str
    text: str
    is_selection: bool = False


Showing = Literal["unread", "new", "starred", "all"]
Order = Literal["mixed", "newest", "interest"]


class ListRequest(Record, frozen=True):
    showing: Showing
    order: Order
    feed: str = ""  # one feed's id, or all
    since: int = 0  # the last visit


Stacks = list[list[str]]  # the ids of each story's entries


def _fetching(name: str, request: type[Fetch[Asked]]) -> Job[Fetch[Asked], Downloaded]:
    return Job(Feature.WEB, name, request, Downloaded, only_fetches=True)


SUBSCRIBE = _fetching("subscribe", Fetch[Subscribe])
REFRESH = _fetching("refresh", Fetch[Refresh])
CRAWL = _fetching("crawl", Fetch[Crawl])
READ_CLIP = _fetching("read_clip", Fetch[Clip])
SEED_FROM_WIKIPEDIA = _fetching("seed_from_wikipedia", Fetch[Seed])
SEED_FROM_CROSSREF = _fetching("seed_from_crossref", Fetch[Seed])
HARVEST = _fetching("harvest", Fetch[Harvest])
CHECK_LINKS = _fetching("check_links", Fetch[CheckLinks])
MERGE_DOWNLOADED = Job(Feature.WEB, "merge_downloaded", Downloaded, Imported)
LIST_ENTRIES = Job(Feature.WEB, "list_entries", ListRequest, Stacks)


def links_to_check(items: Iterable[Item]) -> list[str]:
    """Not those of feed entries, which come and go, unless starred. The longest unchecked first."""
    kept = (item for item in items if item.kind != "entry" or item.starred)
    ordered = sorted(kept, key=lambda item: (item.check.at if item.check else 0, item.id))
    return list(dict.fromkeys(item.url for item in ordered if item.url))
