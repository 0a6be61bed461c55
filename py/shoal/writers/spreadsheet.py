"""CSV that a spreadsheet opens as text, never as formulas."""

import csv
from collections.abc import Iterator, Sequence

from shoal.writers.rows import Row, iso_date

COLUMNS = ["url", "title", "description", "date", "folder", "tags", "group", "note", "kind"]
CLUSTER = "cluster"  # a last column, for hits and collages
# With their full-width forms, which spreadsheets in East Asian locales accept too.
FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
MOST_IN_A_CELL = 32_000  # Excel breaks the row at 32,767 characters


def write_csv(rows: Sequence[Row]) -> Iterator[str]:
    # Every cell is quoted, so that none is split where the list separator is a semicolon.
    writer = csv.writer(_Echo(), quoting=csv.QUOTE_ALL)
    has_clusters = any(row.filed is not None for row in rows)
    heading = writer.writerow(COLUMNS + [CLUSTER] * has_clusters)
    yield "\ufeff" + heading  # without the mark, Excel misreads UTF-8
    for row in rows:
        item = row.item
        date = "" if item.date is None else iso_date(item.date)
        folder = "/".join(item.folders[0].names) if item.folders else ""
        cells = [item.url or "", item.title, item.text[:MOST_IN_A_CELL], date, folder]
        group, cluster = (row.group, ()) if row.filed is None else (row.filed, row.group)
        cells += [", ".join(item.tags), "/".join(group), item.note, item.kind]
        cells += ["/".join(cluster)] * has_clusters
        yield writer.writerow(map(_inert, cells))


class _Echo:
    """`writerow` returns whatever its file's `write` does."""

    def write(self, line: str) -> str:
        return line


def _inert(cell: str) -> str:
    return f"'{cell}" if cell.lstrip().startswith(FORMULA_STARTS) else cell
