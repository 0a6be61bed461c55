"""CSV and its kin: Pocket, Raindrop, Instapaper, or any spreadsheet with a column of addresses."""

import csv
from io import StringIO

from shoal.model.errors import RefusalError
from shoal.readers.file import File
from shoal.readers.reading import Reading
from shoal.readers.references import table as references
from shoal.readers.secrets import check_columns
from shoal.readers.tables import youtube
from shoal.readers.tables.column_names import columns_by_field
from shoal.readers.tables.columns import TableRow, read_rows
from shoal.readers.tables.shape import ADDRESS, Shape, numbered_rows, table_shape


def read(file: File) -> Reading:
    shape = table_shape(file.head)
    assert shape
    text = file.text.lstrip("\ufeff \t\n")
    lines_above = file.text.count("\n", 0, len(file.text) - len(text))
    check_quotes(text, shape.delimiter, lines_above)
    check_columns(shape.header)
    width = len(shape.header)
    columns = columns_by_field(shape.header)
    address_column = next(iter(columns["url"]), 0)
    last_holds_words = width - 1 in columns["title"] + columns["note"] + columns["text"]
    rows, overlong = [], []
    for line, cells in list(numbered_rows(text, shape.delimiter))[shape.first_row :]:
        place = f"line {line + lines_above}"
        if len(cells) > width:
            cells = _realigned(cells, address_column, shape)
        if "".join(cells[width:]).strip():
            overlong.append(place)
            if last_holds_words:
                cells[width - 1] = f"{shape.delimiter} ".join(filter(None, cells[width - 1 :]))
        if cells != shape.header:
            rows.append((place, (cells + [""] * width)[:width]))
    reading = _read_rows(file, shape.header, rows)
    if overlong:
        reading.warnings.append(
            f"{len(overlong)} of its rows have more cells than the header, the first at "
            f"{overlong[0]}. Put quotes around a cell that holds the separator."
        )
    return reading


def _read_rows(file: File, header: list[str], rows: list[tuple[str, list[str]]]) -> Reading:
    if references.is_header(header):
        return references.read_rows(header, rows)
    if (ids := youtube.id_column(header)) is not None and not columns_by_field(header)["url"]:
        folder = [[youtube.playlist_name(file.stem)]]
        videos = [
            TableRow(place, [youtube.video_address(cells[ids]), *cells], folder)
            for place, cells in rows
        ]
        return read_rows(["url", *header], videos)
    reading = read_rows(header, [TableRow(*row) for row in rows])
    reading.is_index = True
    return reading


def _realigned(cells: list[str], address_column: int, shape: Shape) -> list[str]:
    """Mends a row in which a separator without quotes has cut the cell before the address."""
    extra = len(cells) - len(shape.header)
    if not address_column or not ADDRESS.fullmatch(cells[address_column + extra]):
        return cells
    cut = slice(address_column - 1, address_column + extra)
    if any(map(ADDRESS.fullmatch, cells[cut])):
        return cells
    return [*cells[: cut.start], f"{shape.delimiter} ".join(cells[cut]), *cells[cut.stop :]]


def check_quotes(text: str, delimiter: str, lines_above: int) -> None:
    """A quote that is never closed would swallow all the rows after it."""
    mark = "end of table"
    csv.field_size_limit(max(len(text) + len(mark) + 1, csv.field_size_limit()))
    *_, last = csv.reader(StringIO(f"{text}\n{mark}"), delimiter=delimiter, skipinitialspace=True)
    if last != [mark]:
        line = lines_above + text.count("\n") - last[-1].count("\n") + 2
        raise RefusalError(f"A quote on line {line} is never closed. The file may be cut short.")
