"""RIS, as reference managers and literature databases export it."""

import re
from typing import Any

import rispy

from shoal.readers.file import File
from shoal.readers.limits import check_count
from shoal.readers.reading import Reading
from shoal.readers.references.records import add_record

# Exports differ in the spaces around a tag's dash, and the parser knows one form.
TAG = re.compile(r"^[ \t\ufeff]*([A-Z][A-Z0-9])[ \xa0]{1,3}[-–—](?:[ \xa0]|$)", re.MULTILINE)


def read(file: File) -> Reading:
    check_count(file.text.count("\nTY "))
    text = TAG.sub(r"\1  - ", re.sub(r"\n\s*\n", "\n", file.text))
    reading = Reading()
    records = rispy.loads(text, skip_unknown_tags=True)
    for record in records:
        add_record(
            reading,
            title=_first(record, "title", "primary_title", "short_title", "secondary_title"),
            abstract=_first(record, "abstract", "notes_abstract"),
            authors=record.get("authors") or record.get("first_authors", ()),
            date=_date(record),
            keywords=record.get("keywords", ()),
            url=next(iter(record.get("urls", ())), ""),
            doi=_first(record, "doi"),
        )
    if unfinished := text.count("TY  - ") - len(records):
        reading.skipped["record with no end"] += unfinished
        reading.warnings.append("A record has no ER line. The file may be cut short.")
    return reading


def _first(record: dict[str, Any], *names: str) -> str:
    return next(filter(None, map(record.get, names)), "")


def _date(record: dict[str, Any]) -> str:
    """DA is the fuller, but some databases put only a month in it."""
    date = _first(record, "date")
    return date if date[:4].isdecimal() else _first(record, "year", "publication_year")
