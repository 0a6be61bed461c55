"""Bibliographic records, from whichever format."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import quote, unquote

from msgspec.structs import replace

from shoal.dialects.references import GROUP_KEYWORD
from shoal.language.wording import PATH_SEPARATOR
from shoal.model.citations import Citation
from shoal.model.items import Item
from shoal.model.record import make_id
from shoal.readers.addresses import web_address
from shoal.readers.bookmarks.folders import folder_at
from shoal.readers.dates import from_calendar
from shoal.readers.documents.plain_text import passages
from shoal.readers.markup import without_markup
from shoal.readers.reading import Reading
from shoal.readers.strings import clean, distinct, one_line

DOI = re.compile(r"10\.\d{4,9}/\S+")
NO_TITLE = "record with no title"
NO_CITATION = Citation()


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
    citation: Citation = NO_CITATION,
    collections: Iterable[Sequence[str]] = (),
    place: str = "",
) -> None:
    """A work with a DOI is one item, whichever database exported it."""
    title, authors, url = one_line(without_markup(title)), distinct(authors), web_address(url)
    doi = found[0] if (found := DOI.search(unquote(clean(doi)))) else ""
    if not (title or url or doi):
        reading.skip(NO_TITLE, place)
        return
    letters = re.sub(r"\W", "", title).casefold()
    identity = [identifier or doi.lower()] if identifier or doi else [url, clean(date), *authors]
    keywords = distinct(keywords)
    groups = [word.removeprefix(GROUP_KEYWORD) for word in keywords if _is_group(word)]
    paths = [*(group.split(PATH_SEPARATOR) for group in groups), *collections]
    details = {name: clean(value) for name, value in (*citation.details, ("doi", doi))}
    reading.add(
        Item(
            id=make_id("record", letters, *identity),
            title=title,
            url=url or (f"https://doi.org/{quote(doi, safe='/():;')}" if doi else None),
            kind="record",
            text="\n\n".join(passages(without_markup(abstract))),
            date=from_calendar(date),
            was_in=tuple(dict.fromkeys(filter(None, (folder_at(*path) for path in paths)))),
            tags=tuple(word for word in keywords if not _is_group(word)),
            order=len(reading.items),
            authors=authors,
            citation=replace(
                citation,
                key=one_line(citation.key),
                details=tuple(detail for detail in details.items() if detail[1]),
                original=tuple((clean(name), clean(value)) for name, value in citation.original),
            ),
        )
    )


def _is_group(keyword: str) -> bool:
    return keyword.startswith(GROUP_KEYWORD)
