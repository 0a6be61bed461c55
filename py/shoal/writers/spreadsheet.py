"""CSV that a spreadsheet opens as text, never as formulas."""

import csv
from collections.abc import Iterable
from io import StringIO

from shoal.writers.rows import Row, iso_date

COLUMNS = ["url", "title", "description", "date", "folder", "tags", "group", "note", "kind"]
# With their full-width forms, which spreadsheets in East Asian locales accept too.
FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
MOST_IN_A_CELL = 32_000  # Excel breaks the row at 32,767 characters


def write_csv(rows: Iterable[Row]) -> bytes:
    text = StringIO()
    # Every cell is quoted, so that none is split where the list separator is a semicolon.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(COLUMNS)
    for row in rows:
        item = row.item
        date = "" if item.date is None else iso_date(item.date)
        folder = "/".join(item.folders[0].names) if item.folders else ""
        cells = [item.url or "", item.title, item.text[:MOST_IN_A_CELL], date, folder]
        cells += [", ".join(item.tags), "/".join(row.group), item.note, item.kind]
        writer.writerow(map(_inert, cells))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads UTF-8


def _inert(cell: str) -> str:
    return f"'{cell}" if cell.lstrip().startswith(FORMULA_STARTS) else cell
