"""CSV that a spreadsheet opens as text, never as formulas."""

import csv
from collections.abc import Iterator, Sequence

from shoal.dialects.cells import AUTHORS, COLUMNS, inert, join_names
from shoal.writers.rows import Row, iso_date

CLUSTER = "cluster"  # a last column, for hits and collages
MOST_IN_A_CELL = 32_000  # Excel breaks the row at 32,767 characters


def write_csv(rows: Sequence[Row]) -> Iterator[str]:
    # Every cell is quoted, so that none is split where the list separator is a semicolon.
    writer = csv.writer(_Echo(), quoting=csv.QUOTE_ALL)
    has_clusters = any(row.filed is not None for row in rows)
    heading = writer.writerow([*COLUMNS, AUTHORS] + [CLUSTER] * has_clusters)
    yield "\ufeff" + heading  # without the mark, Excel misreads UTF-8
    for row in rows:
        item = row.item
        date = "" if item.date is None else iso_date(item.date)
        folder = join_names(item.was_in[0].names, "/") if item.was_in else ""
        cells = [item.url or "", item.title, item.text[:MOST_IN_A_CELL], date, folder]
        group, cluster = (row.group, ()) if row.filed is None else (row.filed, row.group)
        cells += [join_names(item.tags, ", "), join_names(group, "/"), item.note, item.kind]
        cells += [join_names(item.authors, "; ")]
        cells += [join_names(cluster, "/")] * has_clusters
        yield writer.writerow(map(inert, cells))


class _Echo:
    """`writerow` returns whatever its file's `write` does."""

    def write(self, line: str) -> str:
        return line
