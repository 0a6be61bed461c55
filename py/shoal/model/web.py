"""The jobs that reach the web, and the reading list."""

from typing import Literal

from shoal.model.importing import Imported
from shoal.model.jobs import Job
from shoal.model.record import Record
from shoal.model.settings import Setting

PROXY = Setting("proxy", str, "")
SHOW_ENTRIES = Setting("show_entries", bool, True)  # on the Map
LAST_VISIT = Setting("last_visit", int, 0)  # when the reading list was last shown


class Subscribe(Record, frozen=True):
    address: str  # of a feed, of a page that names one, or of an OPML file
    now: int


class Refresh(Record, frozen=True):
    feeds: tuple[str, ...]  # ids
    now: int


class Crawl(Record, frozen=True):
    """With no hops it adds the one page."""

    address: str
    now: int
    hops: int = 0
    pages: int = 1
    pause: float = 1.0  # seconds between two requests to one site
    same_site: bool = True


class Seed(Record, frozen=True):
    query: str
    count: int
    now: int
    wiki: str = "en"  # a language of Wikipedia, or the address of any MediaWiki's api.php


class Harvest(Record, frozen=True):
    address: str
    count: int
    now: int
    set: str = ""
    since: str = ""  # YYYY-MM-DD


class Clip(Record, frozen=True):
    """What the bookmarklet sends."""

    url: str
    title: str
    text: str
    is_selection: bool
    now: int = 0


Showing = Literal["unread", "new", "starred", "all"]
Order = Literal["mixed", "newest", "interest"]


class ListRequest(Record, frozen=True):
    showing: Showing
    order: Order
    feed: str = ""  # one feed's id, or all
    since: int = 0  # the last visit


Stacks = list[list[str]]  # the ids of each story's entries

SUBSCRIBE = Job("refreshing.subscribe", Subscribe, Imported)
REFRESH = Job("refreshing.refresh", Refresh, Imported)
LIST_ENTRIES = Job("refreshing.list_entries", ListRequest, Stacks)
CRAWL = Job("crawling.crawl", Crawl, Imported)
ADD_CLIP = Job("crawling.add_clip", Clip, Imported)
SEED_FROM_WIKIPEDIA = Job("seeding.from_wikipedia", Seed, Imported)
SEED_FROM_CROSSREF = Job("seeding.from_crossref", Seed, Imported)
HARVEST = Job("seeding.harvest", Harvest, Imported)
