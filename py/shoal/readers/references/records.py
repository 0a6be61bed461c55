"""Bibliographic records, from whichever format."""

import re
from collections.abc import Iterable
from urllib.parse import quote, unquote

from shoal.model.items import Item
from shoal.model.record import make_id
from shoal.readers.addresses import web_address
from shoal.readers.dates import from_calendar
from shoal.readers.documents.plain_text import passages
from shoal.readers.reading import Reading
from shoal.readers.strings import clean, distinct, one_line

DOI = re.compile(r"10\.\d{4,9}/\S+")


def add_record(
    reading: Reading,
    *,
    title: str,
    abstract: str,
    authors: Iterable[str],
    date: str,
    keywords: Iterable[str],
    url: str,
    doi: str = "",
    identifier: str = "",
) -> None:
    """A work with a DOI is one item, whichever database exported it."""
    title, authors, url = one_line(title), distinct(authors), web_address(url)
    doi = found[0] if (found := DOI.search(unquote(clean(doi)))) else ""
    if not (title or url or doi):
        reading.skipped["record with no title"] += 1
        return
    letters = re.sub(r"\W", "", title).casefold()
    identity = [identifier or doi.lower()] if identifier or doi else [url, clean(date), *authors]
    reading.add(
        Item(
            id=make_id("record", letters, *identity),
            title=title,
            url=url or (f"https://doi.org/{quote(doi, safe='/():;')}" if doi else None),
            kind="record",
            text="\n\n".join(passages(abstract)),
            date=from_calendar(date),
            tags=distinct(keywords),
            order=len(reading.items),
            authors=authors,
        )
    )
