"""Lists of subscriptions. Many are not well-formed XML, so they are scanned for their outlines."""

import re
from html import escape

from shoal.model.errors import RefusalError
from shoal.model.feeds import Feed, feed_id
from shoal.readers.addresses import typed_address, web_address
from shoal.readers.bookmarks.folders import folder_at
from shoal.readers.file import File
from shoal.readers.limits import check_count, check_nesting
from shoal.readers.reading import NO_ADDRESS, Reading
from shoal.readers.strings import decode_entities, one_line
from shoal.readers.tags import ATTRIBUTES, attributes

OUTLINE = re.compile(rf"<!--.*?(?:-->|\Z)|<(/?)outline\b({ATTRIBUTES})>", re.I | re.DOTALL)
# Some exporters copy a feed's description into an attribute without escaping its HTML.
HTML_TAG = re.compile(r"""<(?!outline\b)[a-z]\w*+(?:\s++[\w:-]++="[^"<>]*+")++\s*+/?>""", re.I)


def read(file: File) -> Reading:
    if "</opml" not in file.text.lower():
        raise RefusalError("The file is cut short: its last tag is missing.")
    reading = Reading()
    parents: list[str] = []
    text = HTML_TAG.sub(lambda tag: escape(tag[0]), file.text)
    for closes, source in (tag.groups() for tag in OUTLINE.finditer(text)):
        if closes:
            del parents[-1:]
        elif source is not None:
            outline = {name: decode_entities(value) for name, value in attributes(source).items()}
            title = one_line(outline.get("text") or outline.get("title", ""))
            _add(reading, outline, title, tuple(filter(None, parents)))
            if not source.rstrip().endswith("/"):
                parents.append("" if "xmlurl" in outline else title)
                check_nesting(len(parents))
    return reading


def _add(reading: Reading, outline: dict[str, str], title: str, folder: tuple[str, ...]) -> None:
    if url := web_address(typed_address(outline.get("xmlurl", ""))):
        site = web_address(outline.get("htmlurl", ""))
        reading.feeds.append(Feed(feed_id(url), url, title, folder, site))
        check_count(len(reading.feeds))
    elif outline.get("url"):
        reading.add_bookmark(outline["url"], title, folder=folder_at(*folder))
    elif outline.get("xmlurl") or outline.get("type") == "rss":
        reading.skipped[NO_ADDRESS] += 1
