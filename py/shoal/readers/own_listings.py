"""Shoal's own CSV and JSON Lines, read back as they were written."""

from collections.abc import Iterable, Sequence

from msgspec import Struct, convert, json
from msgspec.structs import replace

from shoal.dialects.cells import AUTHORS, split_names, without_apostrophe
from shoal.model.folders import TOOLBAR, Entry
from shoal.model.items import Body, Element, FolderPath, Item, Kind
from shoal.model.record import make_id
from shoal.readers.bookmark_tree import BookmarkTree
from shoal.readers.bookmarks.folders import ROOT_NAMES
from shoal.readers.dates import from_calendar
from shoal.readers.documents.document import OPENING_LENGTH, add_document
from shoal.readers.file import File
from shoal.readers.limits import check_count, check_nesting, checked_json
from shoal.readers.reading import ITEM_ADDRESS, Reading
from shoal.readers.strings import as_address, clean, distinct, one_line
from shoal.readers.tables.delimited import check_quotes
from shoal.readers.tables.shape import numbered_rows

NO_PICTURE = "a picture, which only the workspace file holds"
WITH_BODIES = ("entry", "page", "pdf", "text")


class ListedItem(Struct):
    url: str | None = None
    title: str = ""
    text: str = ""
    date: str | None = None
    folder: list[str] = []
    other_folders: list[list[str]] = []
    tags: list[str] = []
    group: list[str] = []
    note: str = ""
    kind: Kind = "bookmark"
    authors: list[str] = []


def read_jsonl(file: File) -> Reading:
    text = checked_json(file.text.lstrip("\ufeff"))
    return _read(json.Decoder(ListedItem).decode_lines(text))


def read_csv(file: File) -> Reading:
    text = file.text.lstrip("\ufeff \t\n")
    check_quotes(text, ",", 0)
    header, *rows = (cells for _, cells in numbered_rows(text, ","))
    return _read([_from_cells(dict(zip(header, row, strict=False))) for row in rows])


def _from_cells(written: dict[str, str]) -> ListedItem:
    cells = {name: without_apostrophe(cell) for name, cell in written.items() if cell}
    separators = {"folder": "/", "group": "/", "tags": ", ", AUTHORS: "; "}
    lists = {name: split_names(cells.get(name, ""), mark) for name, mark in separators.items()}
    return convert({**cells, **lists, "text": cells.get("description", "")}, ListedItem)


def _read(rows: Sequence[ListedItem]) -> Reading:
    """The groups become the person's folders."""
    check_count(len(rows))
    tree = BookmarkTree(is_listing=True)
    reading = Reading(tree=tree)
    for order, row in enumerate(rows):
        item = _item(row, order)
        if row.kind == "image":
            reading.skip(NO_PICTURE)
        elif row.kind == "bookmark" and not ITEM_ADDRESS.match(item.url or ""):
            reading.add_bookmark(item.url or "", item.title, item.text, item.date)
        else:
            parent = tree.folder_at(_group_path(row.group, item.was_in), order + 1)
            tree.entries.append(Entry(str(order), item.id, parent, order=order + 1))
            _add(reading, item)
    return reading


def _item(row: ListedItem, order: int) -> Item:
    url, paths = as_address(row.url or ""), [row.folder, *row.other_folders]
    return Item(
        id=make_id(url) if url else make_id(row.kind, row.title, row.text),
        title=one_line(row.title),
        url=url or None,
        kind=row.kind,
        text=clean(row.text),
        date=from_calendar(row.date or ""),
        was_in=tuple(_path(names) for names in paths if names),
        tags=distinct(row.tags),
        order=order,
        authors=distinct(row.authors),
        note=clean(row.note),
    )


def _add(reading: Reading, item: Item) -> None:
    if item.kind in WITH_BODIES and len(item.text) > OPENING_LENGTH:
        body = Body(tuple(map(Element, item.text.split("\n\n"))))
        add_document(reading, replace(item, text=""), body)
    else:
        reading.add(item)


def _path(names: Iterable[str]) -> FolderPath:
    path = tuple(map(one_line, names))
    check_nesting(len(path))
    return FolderPath(path, ROOT_NAMES.get(path[0].lower(), ""))


def _group_path(group: list[str], had: Sequence[FolderPath]) -> FolderPath | None:
    """A group is on the toolbar if its item came from a toolbar folder of that name."""
    if not group:
        return None
    path = _path(group)
    bars = (f.names[0] for f in had if f.root == TOOLBAR and f.topic[:1] == path.names[:1])
    return FolderPath((bar, *path.names), TOOLBAR) if (bar := next(bars, "")) else path
