"""A web page, saved or fetched."""

import re

from bs4 import BeautifulSoup
from msgspec.structs import replace

from shoal.model.errors import RefusalError
from shoal.readers.addresses import web_address
from shoal.readers.dates import from_calendar
from shoal.readers.documents.article import find_article
from shoal.readers.documents.document import add_document, document
from shoal.readers.file import File
from shoal.readers.limits import MAX_PAGE_TAGS, check_nesting
from shoal.readers.markup import UNSEEN, read_markup
from shoal.readers.reading import Reading
from shoal.readers.secrets import check_markup
from shoal.readers.strings import distinct, one_line

SAVED_FROM = re.compile(r"saved from url=\(\d+\)(\S+)|Page saved with SingleFile\s+url: (\S+)")
DIVISIONS = frozenset(["div", "span", "section", "blockquote", "table"])
FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/feed+json")


def read(file: File) -> Reading:
    page = _parse(file.text)
    meta = {
        str(tag.get("property") or tag.get("name", "")).lower(): str(tag.get("content", ""))
        for tag in reversed(page.find_all("meta"))
    }
    url = file.url or _own_address(file, page, meta)
    base = web_address(_href(page, "base[href]"), url) or url
    title = _title(page, meta)
    feeds = (link for link in page.find_all("link", href=True) if link.get("type") in FEED_TYPES)
    reading = Reading(offered_feeds=[web_address(str(link["href"]), base) for link in feeds])
    for head in page.find_all("title"):
        head.extract()
    body = read_markup(str(find_article(page)), base)
    if not (title or body.elements):
        raise RefusalError("The page has no text.")
    item = replace(
        document(file, "page", title, title + body.text),
        url=url,
        date=from_calendar(meta.get("article:published_time") or meta.get("date", "")),
        authors=distinct([meta.get("author", "")]),
    )
    if not body.elements:  # as when scripts would have built the page
        item = replace(
            item, text=one_line(meta.get("description") or meta.get("og:description", ""))
        )
    add_document(reading, item, body, file.parts, base)
    return reading


def _parse(html: str) -> BeautifulSoup:
    if html.count("<") > MAX_PAGE_TAGS:
        raise RefusalError(f"The page has more than {MAX_PAGE_TAGS:,} tags, which is the limit.")
    check_markup(html)
    page = BeautifulSoup(html, "html.parser", multi_valued_attributes=None)
    depths = {id(page): 0}
    for tag in page.find_all(True):
        depths[id(tag)] = depths[id(tag.parent)] + (tag.name in DIVISIONS)
        if tag.name in UNSEEN:
            tag.extract()
    check_nesting(max(depths.values()))
    return page


def _href(page: BeautifulSoup, selector: str) -> str:
    return str(tag["href"]) if (tag := page.select_one(selector)) else ""


def _own_address(file: File, page: BeautifulSoup, meta: dict[str, str]) -> str | None:
    saved = SAVED_FROM.search(file.head)
    addresses = (
        saved[1] or saved[2] if saved else "",
        _href(page, "link[rel=canonical][href]"),
        meta.get("og:url", ""),
    )
    return next(filter(None, map(web_address, addresses)), None)


def _title(page: BeautifulSoup, meta: dict[str, str]) -> str:
    """Without the site's name, where the page shows which part that is."""
    whole = one_line(page.title.get_text()) if page.title else ""
    headings = [one_line(heading.get_text()) for heading in page.find_all("h1", limit=4)]
    stated = one_line(meta.get("og:title", ""))
    parts = [
        part
        for part in (*headings, stated)
        if part and re.match(rf"{re.escape(part)} [^\w\s] ", whole) and 3 * len(part) > len(whole)
    ]
    return next(filter(None, (*parts, whole, stated, *headings)), "")
