"""Whether a text is a table of links or references, and how it is laid out."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import StringIO

from shoal.readers.references import table as references
from shoal.readers.secrets import check_columns
from shoal.readers.tables import youtube
from shoal.readers.tables.column_names import QUALIFIED, columns_by_field, field_named, is_unknown

DELIMITERS = "\t;,|"  # the less likely to occur inside a cell, the earlier
ADDRESS = re.compile(r"\s*(?:(?:https?|ftp|file)://|www\.)\S+\s*", re.IGNORECASE)
LIKE_AN_ADDRESS = re.compile(r"\s*[\w-]+[.:]\S")
LIKE_A_DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}(?:[T ].*)?|1\d{9}")
LIKE_AN_ID = re.compile(r"[\d.,-]+|(?=.*\d)[\w-]{5,}|true|false", re.IGNORECASE | re.ASCII)
# A quoted cell, a tab between cells, or a separator beside an address with no space after it.
SIGN_OF_CELLS = re.compile(r'^"|[,;]"|\S\t|[^\s,;][,;]https?://|://[^\s,;]++[,;][^\W\d]', re.M)
ROWS_ABOVE_HEADER = 10  # people put a title and remarks there
LEAST_SHARE = 0.6  # of rows with an address, in a table whose header does not name the column
DISTINCT_TITLES = 0.7  # a column with fewer distinct values holds states or kinds
MOST_WORDS_IN_A_NAME = 6  # more, and the line is prose with commas


@dataclass(frozen=True)
class Shape:
    delimiter: str
    header: list[str]
    first_row: int
    has_header: bool = True  # if not, the columns were named by their values


def numbered_rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Those that are not blank, each with the line that it starts on."""
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    rows = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    for row in rows:
        if "".join(row).strip():
            yield line, row
        line = rows.line_num + 1


def is_table(head: str, is_named_so: bool) -> bool:
    """Addresses and titles hold commas, so the lines of a list may split into cells by chance."""
    if not (shape := table_shape(head)):
        return False
    is_bare = re.fullmatch(r"(?:\w+://\S+\s*+)++", head)
    return is_named_so or shape.has_header or bool(SIGN_OF_CELLS.search(head) and not is_bare)


def table_shape(head: str) -> Shape | None:
    splits = {
        mark: [row for _, row in numbered_rows(head, mark)] for mark in DELIMITERS if mark in head
    }
    for find in (_by_header, _by_addresses):
        for delimiter, rows in splits.items():
            # Lines of "address | title" are a list, unless a spreadsheet has quoted them.
            is_list = find is _by_addresses and delimiter == "|" and '"|"' not in head
            if rows and not is_list and (shape := find(delimiter, rows)):
                return shape
    return None


def _by_header(delimiter: str, rows: list[list[str]]) -> Shape | None:
    for number, row in enumerate(rows[:ROWS_ABOVE_HEADER]):
        if "://" in "".join(row) and ADDRESS.match(row[0]):
            return None
        in_markdown = delimiter == "|" and not row[0]
        if sum(map(bool, row)) > 1 and not in_markdown and _is_header(row, rows[number + 1 :]):
            return Shape(delimiter, _with_a_title(row, rows[number + 1 :]), number + 1)
    return None


def _is_header(row: list[str], below: list[list[str]]) -> bool:
    is_terse = all(len(name.split()) <= MOST_WORDS_IN_A_NAME for name in row)
    if is_terse and (references.is_header(row) or youtube.id_column(row) is not None):
        return not below or len(below[0]) >= len(row) or 2 * len(below[0]) > len(row) > 4
    for place, fit in enumerate(map(field_named, row)):
        if fit and fit[0] == "url" and not any(map(ADDRESS.fullmatch, row)):
            sign = LIKE_AN_ADDRESS.match if fit[1] < QUALIFIED else ADDRESS.fullmatch
            cells = [cells[place] for cells in below if place < len(cells)]
            if any(map(sign, cells)) or (fit[1] < QUALIFIED and is_terse and not below):
                return True
    return False


def _with_a_title(header: list[str], rows: list[list[str]]) -> list[str]:
    """People name the column of titles for what they list: "Recipe", "Film"."""
    check_columns(header)
    if columns_by_field(header)["title"] or references.is_header(header):
        return header
    for place, name in enumerate(header):
        values = [row[place] for row in rows if place < len(row) and row[place]]
        are_words = any(" " in value and not LIKE_A_DATE.match(value) for value in values)
        if are_words and is_unknown(name) and len(set(values)) > DISTINCT_TITLES * len(values):
            return [*header[:place], "title", *header[place + 1 :]]
    return header


def _by_addresses(delimiter: str, rows: list[list[str]]) -> Shape | None:
    found = [
        (number, place, len(row))
        for number, row in enumerate(rows)
        for place, cell in enumerate(row)
        if ADDRESS.fullmatch(cell) and sum(map(bool, row)) > 1
    ]
    if not found:
        return None
    (place, width), count = Counter(spot[1:] for spot in found).most_common(1)[0]
    first_row = next(number for number, row in enumerate(rows) if _holds_address(row))
    if first_row > ROWS_ABOVE_HEADER or count < LEAST_SHARE * (len(rows) - first_row):
        return None
    above = rows[first_row - 1] if first_row else []
    has_header = len(above) == width and all(above[place:])
    header = list(above) if has_header else [""] * width
    check_columns(header)
    header[place] = "url"
    body = [row for row in rows[first_row:] if len(row) == width]
    return Shape(delimiter, _named_by_values(header, body), first_row, has_header)


def _holds_address(row: Sequence[str]) -> bool:
    return any("://" in cell or ADDRESS.fullmatch(cell) for cell in row)


def _named_by_values(header: list[str], rows: list[list[str]]) -> list[str]:
    """The first column of words is the title, unless one is named so. Ids and counts are not."""
    has_title = any(fit and fit[0] == "title" for fit in map(field_named, header))
    names = []
    for name, cells in zip(header, zip(*rows, strict=True), strict=True):
        values = [cell.strip() for cell in cells if cell.strip()]
        if not (values and is_unknown(name)):
            names.append(name)
        elif all(map(LIKE_A_DATE.fullmatch, values)):
            names.append(name or "date")
        elif all(LIKE_AN_ID.fullmatch(value) or ADDRESS.fullmatch(value) for value in values):
            names.append(name)
        else:
            names.append((name or "note") if has_title else "title")
            has_title = True
    return names
