"""CSV and its kin: Pocket, Raindrop, Instapaper, or any spreadsheet with a column of addresses."""

import csv
from io import StringIO

from shoal.model.errors import RefusalError
from shoal.readers.file import File
from shoal.readers.reading import Reading
from shoal.readers.tables.columns import read_rows
from shoal.readers.tables.shape import split_rows, table_shape


def read(file: File) -> Reading:
    shape = table_shape(file.head)
    assert shape
    text = file.text.lstrip("\ufeff \t\n")
    _check_quotes(text, shape.delimiter)
    rows = [
        row for row in split_rows(text, shape.delimiter)[shape.first_row :] if row != shape.header
    ]
    width = len(shape.header)
    reading = read_rows(shape.header, [(row + [""] * width)[:width] for row in rows])
    if overlong := [row for row in rows if "".join(row[width:]).strip()]:
        reading.warnings.append(
            f"{len(overlong)} of its rows have more cells than the header, such as the one that "
            f"starts “{overlong[0][0][:60]}”. Put quotes around a cell that holds the separator."
        )
    return reading


def _check_quotes(text: str, delimiter: str) -> None:
    """A quote that is never closed would swallow all the rows after it."""
    mark = "end of table"
    *_, last = csv.reader(StringIO(f"{text}\n{mark}"), delimiter=delimiter, skipinitialspace=True)
    if last != [mark]:
        line = text.count("\n") - last[-1].count("\n") + 2
        raise RefusalError(f"A quote on line {line} is never closed. The file may be cut short.")
