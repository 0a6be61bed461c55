"""Netscape bookmark HTML, in the form that browsers import."""

from collections.abc import Iterator
from html import escape
from itertools import chain

from shoal.model.items import Extra, Item
from shoal.writers.folders import TOOLBAR_NAME, ExportFolder, ExportTree

HEAD = """<!DOCTYPE NETSCAPE-Bookmark-file-1>
<!-- This is an automatically generated file. -->
<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=UTF-8">
<TITLE>Bookmarks</TITLE>
<H1>Bookmarks</H1>
<DL><p>"""
INDENT = "    "


def write_bookmarks(export_tree: ExportTree) -> Iterator[str]:
    toolbar = _folder(TOOLBAR_NAME, export_tree.toolbar, INDENT, ' PERSONAL_TOOLBAR_FOLDER="true"')
    shelves = chain(
        toolbar if export_tree.toolbar.size else (), _contents(export_tree.rest, INDENT)
    )
    return (line + "\n" for line in chain([HEAD], shelves, ["</DL><p>"]))


def _folder(name: str, shelf: ExportFolder, indent: str, attributes: str = "") -> Iterator[str]:
    yield f"{indent}<DT><H3{attributes}>{_escape(name)}</H3>"
    yield f"{indent}<DL><p>"
    yield from _contents(shelf, indent + INDENT)
    yield f"{indent}</DL><p>"


def _contents(shelf: ExportFolder, indent: str) -> Iterator[str]:
    for name, folder in shelf.sorted_folders():
        yield from _folder(name, folder, indent)
    for link in shelf.links:
        yield from _link(link, indent)


def _link(link: Item | Extra, indent: str) -> Iterator[str]:
    date = "" if link.date is None else f' ADD_DATE="{link.date}"'
    tags = f' TAGS="{_escape(",".join(link.tags))}"' if link.tags else ""
    yield f'{indent}<DT><A HREF="{_escape(link.url or "")}"{date}{tags}>{_escape(link.title)}</A>'
    note = link.note if isinstance(link, Item) else ""
    if description := "\n\n".join(filter(None, (link.text, note))):
        yield f"{indent}<DD>{escape(description, quote=False)}"


def _escape(text: str) -> str:
    """Chrome reads the file by lines, and does not know the entity that `escape` gives a `'`."""
    return escape(text, quote=False).replace('"', "&quot;").replace("\n", "&#10;")
