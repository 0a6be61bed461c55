"""The jobs that reach the web, and the reading list."""

from typing import Literal

from shoal.model.record import Record
from shoal.protocol.job import Feature, Job
from shoal.protocol.jobs.imports import Imported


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

SUBSCRIBE = Job(Feature.WEB, "subscribe", Subscribe, Imported)
REFRESH = Job(Feature.WEB, "refresh", Refresh, Imported)
LIST_ENTRIES = Job(Feature.WEB, "list_entries", ListRequest, Stacks)
CRAWL = Job(Feature.WEB, "crawl", Crawl, Imported)
ADD_CLIP = Job(Feature.WEB, "add_clip", Clip, Imported)
SEED_FROM_WIKIPEDIA = Job(Feature.WEB, "seed_from_wikipedia", Seed, Imported)
SEED_FROM_CROSSREF = Job(Feature.WEB, "seed_from_crossref", Seed, Imported)
HARVEST = Job(Feature.WEB, "harvest", Harvest, Imported)
