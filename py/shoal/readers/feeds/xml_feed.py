"""RSS 0.9x, 1.0 and 2.0, and Atom."""

from calendar import timegm
from io import BytesIO
from typing import Any

import feedparser

from shoal.readers.addresses import web_address
from shoal.readers.dates import LATEST
from shoal.readers.feeds.channel import Channel, FeedEntry
from shoal.readers.feeds.entries import read_channel
from shoal.readers.file import File
from shoal.readers.limits import check_count
from shoal.readers.markup import plain_text, text_as_html
from shoal.readers.reading import Reading
from shoal.readers.strings import decode_entities
from shoal.readers.xml_text import mended_xml


def read(file: File) -> Reading:
    check_count(file.text.count("<item") + file.text.count("<entry"))
    parsed = feedparser.parse(
        BytesIO(mended_xml(file.text).encode()),
        # No markup is kept, and these two passes over it would double the time.
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    feed, is_atom = parsed.feed, parsed.get("version", "").startswith("atom")
    own = (link.get("href", "") for link in feed.get("links", ()) if link.get("rel") == "self")
    entries = tuple(_entry(entry, is_atom) for entry in parsed.entries)
    channel = Channel(_title(feed, is_atom), feed.get("link", ""), next(own, ""), entries)
    return read_channel(channel, file.url)


def _entry(entry: dict[str, Any], is_atom: bool) -> FeedEntry:
    guid = entry.get("id", "")
    link = entry.get("link", "")
    if link == guid and entry.get("guidislink"):  # which it often is not, whatever it says
        link = web_address(link)
    texts = [
        *entry.get("content", ()),
        entry.get("summary_detail") or {"value": entry.get("summary", "")},
    ]
    moment = entry.get("published_parsed") or dict.get(entry, "updated_parsed")
    date = timegm(moment) if moment and moment.tm_year > 1000 else 0
    return FeedEntry(
        guid=guid,
        url=link or next((file.get("href", "") for file in entry.get("enclosures", ())), ""),
        title=_title(entry, is_atom),
        html=max(map(_html, texts), key=len),
        date=date if date and date <= LATEST else None,
        authors=tuple(author.get("name", "") for author in entry.get("authors", ())),
        tags=tuple(tag.get("label") or tag.get("term") or "" for tag in entry.get("tags", ())),
        image=_image(entry),
    )


def _title(part: dict[str, Any], is_atom: bool) -> str:
    """Atom says whether a title is HTML. RSS does not, and many escape theirs twice."""
    title: str = part.get("title", "")
    if "html" in part.get("title_detail", {}).get("type", ""):
        return plain_text(title)
    return title if is_atom else decode_entities(title)


def _html(text: dict[str, Any]) -> str:
    value: str = text.get("value", "")
    return value if "html" in text.get("type", "html") else text_as_html(value)


def _image(entry: dict[str, Any]) -> str:
    files = (*entry.get("media_content", ()), *entry.get("enclosures", ()))
    images = [
        *entry.get("media_thumbnail", ()),
        *(file for file in files if "image" in file.get("medium", "") + file.get("type", "")),
        entry.get("image") or {},  # a podcast's
    ]
    return next(filter(None, (image.get("url") or image.get("href") for image in images)), "")
