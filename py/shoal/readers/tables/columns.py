"""Rows of links, from a table or from JSON, whatever the service calls its fields."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from shoal.language.wording import shorten
from shoal.model.errors import RefusalError
from shoal.model.items import Body, Element, FolderPath, Item
from shoal.model.record import make_id
from shoal.readers.addresses import typed_address
from shoal.readers.bookmarks.folders import folder_at
from shoal.readers.documents.document import add_document
from shoal.readers.documents.plain_text import LONGEST_TITLE, passages
from shoal.readers.limits import check_count
from shoal.readers.markup import SIGN_OF_MARKUP, read_markup, without_markup
from shoal.readers.reading import NO_ADDRESS, Reading
from shoal.readers.secrets import check_columns
from shoal.readers.strings import distinct, one_line, plain_name
from shoal.readers.tables.column_dates import read_dates
from shoal.readers.tables.column_names import columns_by_field

Cell = str | list[str]
Cells = dict[str, list[Cell]]  # those of a row that are not empty, by field

WITH_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:\S", re.IGNORECASE)
BETWEEN_ADDRESSES = re.compile(r"[,;]?\s(?=https?://)")
QUOTED = re.compile("\"([^\"]*)\"|'([^']*)'")
NOT_AN_ADDRESS = "something other than an address in the column of addresses"


class TableRow(NamedTuple):
    place: str  # such as "line 7"
    cells: Sequence[Cell]  # as many as the header has
    folders: Sequence[Sequence[str]] = ()  # paths that the file gives outside its columns


def read_rows(header: Sequence[str], rows: Sequence[TableRow]) -> Reading:
    check_columns(header)
    check_count(len(rows))
    names = [plain_name(name) for name in header]
    is_pinboard = "extended" in names and "title" not in names
    if is_pinboard:  # whose "description" is the title
        header = ["title" if name == "description" else name for name in names]
    columns = columns_by_field(header)
    if not columns["url"]:
        raise RefusalError("It has no field of addresses, such as one named URL.")
    reading = Reading()
    filled = [_filled(row.cells, columns) for row in rows]
    if columns["highlights"]:
        _gather_highlights(filled)
    dates = read_dates([_first(cells, "date") for cells in filled], reading.warnings)
    for row, cells, date in zip(rows, filled, dates, strict=True):
        paths = row.folders or [_path(cell) for cell in cells.get("folder", ())[:1]]
        folders = [folder for path in paths if (folder := folder_at(*path))]
        tags = [tag for cell in cells.get("tags", ()) for tag in _tags(cell, is_pinboard)]
        _add(reading, cells, row.place, date, folders, tags)
    if "slug" in names:
        slugs = (_text(row.cells[names.index("slug")]) for row in rows)
        reading.slugs = dict(zip(map(_address, filled), slugs, strict=True))
    return reading


def _filled(row: Sequence[Cell], columns: Mapping[str, list[int]]) -> Cells:
    return {
        field: cells
        for field, places in columns.items()
        if places and (cells := [row[place] for place in places if row[place]])
    }


def _gather_highlights(rows: Sequence[Cells]) -> None:
    """Some services write a row for each, and the first row of a link gives its words."""
    firsts: dict[str, Cells] = {}
    for cells in rows:
        if (url := _address(cells)) and (first := firsts.setdefault(url, cells)) is not cells:
            for field in cells.keys() & {"highlights", "note"}:
                first.setdefault(field, []).extend(cells[field])


def _add(
    reading: Reading,
    cells: Cells,
    place: str,
    date: int | None,
    folders: Sequence[FolderPath],
    tags: Sequence[str],
) -> None:
    url, title, text = _address(cells), _first(cells, "title"), _words(cells)
    content = _first(cells, "content")
    if url:
        count = len(reading.items)
        reading.add_bookmark(url, title, text, date, next(iter(folders), None), tags)
        if len(reading.items) == count or not (content or folders[1:] or "authors" in cells):
            return
        item = reading.items.pop()
    elif content:  # a note among the links
        title = one_line(title) or shorten(one_line(without_markup(content)), LONGEST_TITLE)
        item = Item(make_id("text", title, one_line(content)), title, kind="text", date=date)
        item, content = replace(item, tags=distinct(tags)), f"{content}\n\n{text}"
    else:
        reading.skip(NOT_AN_ADDRESS if _first(cells, "url") else NO_ADDRESS, place)
        return
    authors = next(iter(cells.get("authors", ())), [])
    authors = authors.split(";") if isinstance(authors, str) else authors
    item = replace(item, was_in=tuple(folders), authors=distinct(authors))
    if content:
        add_document(reading, item, _body(content, url))
    else:
        reading.add(item)


def _address(cells: Cells) -> str:
    """From the first column that holds one."""
    texts = (_addresses_in(cell)[0] for cell in cells.get("url", ()))
    return next(filter(WITH_SCHEME.match, map(typed_address, texts)), "")


def _addresses_in(cell: Cell) -> list[str]:
    return BETWEEN_ADDRESSES.split(cell.strip()) if isinstance(cell, str) else cell[:1]


def _words(cells: Cells) -> str:
    """The person's note, the description, what they marked in the page, and further addresses."""
    parts = [
        *map(_text, cells.get("note", ())),
        *(without_markup(_text(cell)) for cell in cells.get("text", ())),
        *map(_text, cells.get("highlights", ())),
        *(further for cell in cells.get("url", ())[:1] for further in _addresses_in(cell)[1:]),
    ]
    return "\n\n".join(part for part in dict.fromkeys(parts) if part and not part.isdecimal())


def _body(content: str, url: str) -> Body:
    if SIGN_OF_MARKUP.search(content):
        return read_markup(content, url)
    return Body(tuple(map(Element, passages(content))))


def _first(cells: Cells, field: str) -> str:
    return _text(cells[field][0]) if field in cells else ""


def _text(cell: Cell) -> str:
    return (cell if isinstance(cell, str) else "\n\n".join(cell)).strip()


def _path(cell: Cell) -> Sequence[str]:
    return cell.split("/") if isinstance(cell, str) else cell


def _tags(cell: Cell, by_spaces: bool) -> Iterable[str]:
    """Pocket parts them with bars, and Instapaper and Readwise write a list in brackets."""
    if not isinstance(cell, str):
        return cell
    if cell.startswith("[") and cell.endswith("]"):
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(cell, type=list[str])
        return [a or b for a, b in QUOTED.findall(cell)] or cell[1:-1].split(",")
    if cell.startswith("#"):
        return re.split(r"(?:^|[\s,;]+)#", cell)
    return cell.split() if by_spaces else re.split("[,;|]", cell)
