"""JSON, which is parsed once and then told by its shape."""

import json
import re
from typing import Any

from shoal.model.errors import RefusalError
from shoal.readers.bookmarks import chrome, firefox
from shoal.readers.feeds import json_feed
from shoal.readers.file import File
from shoal.readers.limits import checked_json
from shoal.readers.reading import Reading
from shoal.readers.secrets import check_columns
from shoal.readers.tables.column_names import NAMES, names_field
from shoal.readers.tables.columns import Cell, read_rows

OPENING_COMMENTS = re.compile(r"\A(?:\s*+//.*)+")
LIST_NAMES = ("bookmarks", "links", "items", "posts")


def read(file: File) -> Reading:
    match value := _parse(checked_json(OPENING_COMMENTS.sub("", file.text))):
        case {"roots": dict()}:
            return chrome.read(value)
        case {"type": "text/x-moz-place-container"}:
            return firefox.read(value)
        case {"version": str(version), "items": list()} if "jsonfeed" in version:
            return json_feed.read(value, file.url)
        case dict():
            lists = (value[name] for name in LIST_NAMES if isinstance(value.get(name), list))
            value = next(lists, [value] if "url" in value and "title" in value else [])
    return _read_links([row for row in value if isinstance(row, dict)])


def _parse(text: str) -> Any:
    """One value, or one a line."""
    try:
        if re.match(r"\s*\{.*\}[ \t]*\n\s*\{", text):
            return [json.loads(line) for line in text.split("\n") if line.strip()]
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise RefusalError(
            f"It is JSON that is damaged or cut short, at line {error.lineno}."
        ) from error


def _read_links(rows: list[dict[str, Any]]) -> Reading:
    """Pinboard, Delicious, and any other list of records with an address."""
    if not rows:
        raise RefusalError("It is JSON, but neither bookmarks nor a feed.")
    header = list(dict.fromkeys(name for row in rows for name in row))
    check_columns(header)
    known = [name for name in header if any(names_field(name, field) for field in NAMES)]
    return read_rows(known, [[_cell(row.get(name)) for name in known] for row in rows])


def _cell(value: object) -> Cell:
    if isinstance(value, list):
        return [part for part in value if isinstance(part, str)]
    return str(value) if isinstance(value, str | int | float) else ""
