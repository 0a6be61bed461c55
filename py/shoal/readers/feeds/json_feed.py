"""JSON Feed 1 and 1.1."""

from typing import Any

from shoal.readers.dates import from_calendar
from shoal.readers.feeds.channel import Channel, FeedEntry
from shoal.readers.feeds.entries import read_channel
from shoal.readers.markup import text_as_html
from shoal.readers.reading import Reading
from shoal.readers.strings import clean


def read(feed: dict[str, Any], fetched_from: str | None) -> Reading:
    entries = tuple(_entry(item) for item in feed["items"] if isinstance(item, dict))
    title, site, url = (_first(feed, name) for name in ("title", "home_page_url", "feed_url"))
    return read_channel(Channel(title, site, url, entries), fetched_from)


def _entry(item: dict[str, Any]) -> FeedEntry:
    authors = item.get("authors") or [item.get("author")]  # one author before 1.1
    return FeedEntry(
        guid=_first(item, "id"),
        url=_first(item, "url", "external_url"),
        title=_first(item, "title"),
        html=_first(item, "content_html") or text_as_html(_first(item, "content_text", "summary")),
        date=from_calendar(_first(item, "date_published", "date_modified")),
        authors=tuple(_first(author, "name") for author in authors if isinstance(author, dict)),
        tags=tuple(clean(str(tag)) for tag in item.get("tags") or ()),
        image=_first(item, "image", "banner_image"),
    )


def _first(record: dict[str, Any], *names: str) -> str:
    """As text, since some feeds give numbers as ids."""
    return clean(str(next(filter(None, map(record.get, names)), "")))
