"""CSL JSON, which Zotero and Pandoc write. Crossref describes its works in much the same way."""

import re
from collections.abc import Iterator
from typing import Any

from shoal.readers.reading import Reading
from shoal.readers.references.dialect import Dialect

DIALECT = Dialect(
    {"type": "type", "key": "citation-key citationKey id", "title": "title", "date": "issued"}
    | {"abstract": "abstract", "author": "author", "editor": "editor", "url": "URL", "doi": "DOI"}
    | {"keywords": "keyword subject", "container": "container-title", "volume": "volume"}
    | {"number": "issue number", "pages": "page", "publisher": "publisher", "isbn": "ISBN"}
    | {"address": "publisher-place", "issn": "ISSN", "edition": "edition", "pmid": "PMID"}
    | {"language": "language", "note": "note", "series": "collection-title"},
    list_separators={"keywords": "[,;]"},
)
OWN_NAMES = {"issued", "container-title", "DOI", "ISBN", "citation-key"}
TYPES = re.compile(r"article(?:-\w+)?|book|chapter|paper-conference|thesis|report|webpage")


def is_work(value: object) -> bool:
    if not (isinstance(value, dict) and isinstance(value.get("type"), str)) or "url" in value:
        return False
    is_titled = "title" in value and "id" in value
    return bool(OWN_NAMES & value.keys() or (is_titled and TYPES.fullmatch(value["type"])))


def read(works: list[Any]) -> Reading:
    reading = Reading()
    for number, work in enumerate(works, 1):
        record = [(name, text) for name, value in work.items() for text in _texts(value)]
        # Zotero's ids are addresses or counters, not keys to cite by.
        kept = (pair for pair in record if pair[0] != "id" or not re.search(r"/|^\d+$", pair[1]))
        DIALECT.add(reading, tuple(kept), f"record {number}")
    return reading


def _texts(value: Any) -> Iterator[str]:
    match value:
        case str() | int():
            yield str(value)
        case list():
            yield from (text for part in value for text in _texts(part))
        case {"date-parts": [list(parts), *_]}:
            yield "-".join(str(part) for part in parts if part)
        case {"family": str(family)}:
            surname = f"{value.get('non-dropping-particle') or ''} {family}".strip()
            given = f"{value.get('given') or ''} {value.get('dropping-particle') or ''}".strip()
            yield f"{surname}, {given}" if given else surname
        case {"literal": str(text)} | {"raw": str(text)} | {"name": str(text)}:
            yield text
