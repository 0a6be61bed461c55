"""Rows of links, from a table or from JSON, whatever the service calls its fields."""

import re
from collections.abc import Sequence

from shoal.model.errors import RefusalError
from shoal.readers.addresses import typed_address
from shoal.readers.bookmarks.folders import folder_at
from shoal.readers.limits import check_count
from shoal.readers.reading import Reading
from shoal.readers.secrets import check_columns
from shoal.readers.tables.column_dates import read_dates
from shoal.readers.tables.column_names import NAMES, plain_name

Cell = str | list[str]


def read_rows(header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> Reading:
    """Each row is as long as the header."""
    check_columns(header)
    check_count(len(rows))
    names = [plain_name(name) for name in header]
    is_pinboard = "extended" in names and "title" not in names
    if is_pinboard:  # whose "description" is the title
        names = ["title" if name == "description" else name for name in names]
    places = {
        field: [names.index(name) for name in known.split() if name in names]
        for field, known in NAMES.items()
    }
    if not places["url"]:
        raise RefusalError("It has no field of addresses, such as one named URL.")

    def first(row: Sequence[Cell], field: str) -> Cell:
        return next((row[place] for place in places[field] if row[place]), "")

    reading = Reading()
    dates = read_dates([_text(first(row, "date")) for row in rows], reading.warnings)
    for row, date in zip(rows, dates, strict=True):
        folder, tags = first(row, "folder"), first(row, "tags")
        texts = dict.fromkeys(_text(row[place]) for place in places["text"])
        reading.add_bookmark(
            typed_address(_text(first(row, "url"))),
            _text(first(row, "title")),
            "\n\n".join(filter(None, texts)),
            date,
            folder_at(*(folder.split("/") if isinstance(folder, str) else folder)),
            _split_tags(tags, is_pinboard) if isinstance(tags, str) else tags,
        )
    return reading


def _text(cell: Cell) -> str:
    return (cell if isinstance(cell, str) else " ".join(cell)).strip()


def _split_tags(tags: str, by_spaces: bool) -> list[str]:
    """Pocket parts them with bars, and Instapaper writes a JSON list."""
    if tags.startswith("[") and tags.endswith("]"):
        tags = tags[1:-1].replace('"', "")
    return tags.split() if by_spaces else re.split("[,;|]", tags)
