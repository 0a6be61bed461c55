"""Whether a text is a table of links, and how it is laid out."""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from io import StringIO

from shoal.readers.tables.column_names import names_field

DELIMITERS = "\t;,|"  # the less likely to occur inside a cell, the earlier
ADDRESS = re.compile(r"\s*(?:(?:https?|ftp|file)://|www\.)\S+\s*", re.IGNORECASE)
LIKE_AN_ADDRESS = re.compile(r"\s*[\w-]+[.:]\S")
ROWS_ABOVE_HEADER = 10  # people put a title and remarks there
LEAST_SHARE = 0.6  # of rows with an address, in a table whose header does not name the column


@dataclass(frozen=True)
class Shape:
    delimiter: str
    header: list[str]
    first_row: int


def split_rows(text: str, delimiter: str) -> list[list[str]]:
    """Those that are not blank."""
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    rows = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True)
    return [row for row in rows if "".join(row).strip()]


def table_shape(head: str) -> Shape | None:
    splits = {mark: split_rows(head, mark) for mark in DELIMITERS if mark in head}
    for find in (_by_header, _by_addresses):
        for delimiter, rows in splits.items():
            if rows and (shape := find(delimiter, rows)):
                return shape
    return None


def _by_header(delimiter: str, rows: list[list[str]]) -> Shape | None:
    for number, row in enumerate(rows[:ROWS_ABOVE_HEADER]):
        places = [place for place, name in enumerate(row) if names_field(name, "url")]
        in_markdown = delimiter == "|" and not row[0]
        if places and len(row) > 1 and not in_markdown:
            cells = (below[at] for below in rows[number + 1 :] for at in places if at < len(below))
            if len(rows) == 1 or any(map(LIKE_AN_ADDRESS.match, cells)):
                return Shape(delimiter, row, number + 1)
    return None


def _by_addresses(delimiter: str, rows: list[list[str]]) -> Shape | None:
    found = [
        (number, place, len(row))
        for number, row in enumerate(rows)
        for place, cell in enumerate(row)
        if len(row) > 1 and ADDRESS.fullmatch(cell)
    ]
    if not found or delimiter == "|":
        return None
    (place, width), count = Counter(spot[1:] for spot in found).most_common(1)[0]
    first_row = next(spot[0] for spot in found if spot[1:] == (place, width))
    if first_row > ROWS_ABOVE_HEADER or count < LEAST_SHARE * (len(rows) - first_row):
        return None
    above = rows[first_row - 1] if first_row else []
    header = list(above) if len(above) == width else [""] * width
    header[place] = "url"
    if not any(names_field(name, "title") for name in header):
        header[0 if place else 1] = "title"
    return Shape(delimiter, header, first_row)
