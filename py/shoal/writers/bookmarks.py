"""Netscape bookmark HTML, in the form that browsers import."""

from collections.abc import Iterable, Iterator, Mapping
from html import escape
from itertools import chain

from shoal.dialects.tags import without_comma
from shoal.model.folders import KEPT_ATTRIBUTES, MAIN, TOOLBAR, Entry
from shoal.model.sources import Snapshot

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


def write_bookmarks(tree: Snapshot, icons: Mapping[str, str]) -> Iterator[str]:
    lines = chain([HEAD], _contents(tree, MAIN, icons, INDENT), ["</DL><p>"])
    return (line + "\n" for line in lines)


def _contents(tree: Snapshot, folder: str, icons: Mapping[str, str], indent: str) -> Iterator[str]:
    for node in tree.children[folder]:
        if isinstance(node, Entry):
            yield indent + ("<HR>" if node.is_separator else _link(node, icons))
        else:
            marks = _attributes(_dates(node.created, node.modified)) + ROOT_MARKS.get(node.id, "")
            yield f"{indent}<DT><H3{marks}>{_escape(node.name)}</H3>"
        if node.text:
            yield f"{indent}<DD>{escape(node.text, quote=False)}"
        if not isinstance(node, Entry):
            yield f"{indent}<DL><p>"
            yield from _contents(tree, node.id, icons, indent + INDENT)
            yield f"{indent}</DL><p>"


def _link(entry: Entry, icons: Mapping[str, str]) -> str:
    attributes = [
        ("href", entry.url),
        *_dates(entry.created, entry.modified),
        ("icon", icons.get(entry.icon, "")),
        *(pair for pair in entry.attributes if pair[0] in KEPT_ATTRIBUTES),
        ("tags", ",".join(map(without_comma, entry.tags))),
    ]
    return f"<DT><A{_attributes(attributes)}>{_escape(entry.title or '')}</A>"


def _dates(created: int, modified: int) -> list[tuple[str, str]]:
    named = ("add_date", created), ("last_modified", modified)
    return [(name, str(time // 1000)) for name, time in named if time]


def _attributes(pairs: Iterable[tuple[str, str]]) -> str:
    return "".join(f' {name.upper()}="{_escape(value)}"' for name, value in pairs if value)


def _escape(text: str) -> str:
    """Chrome reads the file by lines, and does not know the entity that `escape` gives a `'`."""
    return escape(text, quote=False).replace('"', "&quot;").replace("\n", "&#10;")
