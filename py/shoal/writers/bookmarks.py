"""Netscape bookmark HTML, in the form that browsers import."""

from collections.abc import Iterable, Iterator, Mapping
from html import escape
from itertools import chain

from shoal.model.folders import KEPT_ATTRIBUTES, TOOLBAR
from shoal.model.items import description
from shoal.writers.folders import ExportFolder, ExportLink

HEAD = """<!DOCTYPE NETSCAPE-Bookmark-file-1>
<!-- This is an automatically generated file. -->
<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=UTF-8">
<TITLE>Bookmarks</TITLE>
<H1>Bookmarks</H1>
<DL><p>"""
INDENT = "    "
ROOT_MARKS = {
    TOOLBAR: ' PERSONAL_TOOLBAR_FOLDER="true"',
    "other": ' UNFILED_BOOKMARKS_FOLDER="true"',
    "reading": ' id="com.apple.ReadingList"',
}


def write_bookmarks(top: ExportFolder, icons: Mapping[str, str]) -> Iterator[str]:
    return (line + "\n" for line in chain([HEAD], _contents(top, icons, INDENT), ["</DL><p>"]))


def _contents(folder: ExportFolder, icons: Mapping[str, str], indent: str) -> Iterator[str]:
    for entry in folder.entries():
        if entry is None:
            yield f"{indent}<HR>"
        elif isinstance(entry, ExportLink):
            yield from _link(entry, icons, indent)
        else:
            dates = _attributes(_dates(entry.record.created, entry.record.modified))
            yield f"{indent}<DT><H3{dates}{ROOT_MARKS.get(entry.id, '')}>{_escape(entry.name)}</H3>"
            if entry.record.text:
                yield f"{indent}<DD>{escape(entry.record.text, quote=False)}"
            yield f"{indent}<DL><p>"
            yield from _contents(entry, icons, indent + INDENT)
            yield f"{indent}</DL><p>"


def _link(entry: ExportLink, icons: Mapping[str, str], indent: str) -> Iterator[str]:
    link, place = entry.link, entry.place
    attributes = [
        ("href", link.url or ""),
        *_dates(place.created or 1000 * (link.date or 0), place.modified),
        ("icon", icons.get(link.icon, "")),
        *(pair for pair in link.attributes if pair[0] in KEPT_ATTRIBUTES),
        ("tags", ",".join(link.tags)),
    ]
    yield f"{indent}<DT><A{_attributes(attributes)}>{_escape(entry.title)}</A>"
    if text := description(link):
        yield f"{indent}<DD>{escape(text, quote=False)}"


def _dates(created: int, modified: int) -> list[tuple[str, str]]:
    named = ("add_date", created), ("last_modified", modified)
    return [(name, str(time // 1000)) for name, time in named if time]


def _attributes(pairs: Iterable[tuple[str, str]]) -> str:
    return "".join(f' {name.upper()}="{_escape(value)}"' for name, value in pairs if value)


def _escape(text: str) -> str:
    """Chrome reads the file by lines, and does not know the entity that `escape` gives a `'`."""
    return escape(text, quote=False).replace('"', "&quot;").replace("\n", "&#10;")
