"""Netscape bookmark HTML.

The format only looks like HTML: most tags are never closed, and some services do not escape
titles and descriptions. So it is scanned for the few tags that give it structure.
"""

import re

from shoal.model.errors import RefusalError
from shoal.model.items import Folder, Root
from shoal.readers.bookmarks.folders import subfolder
from shoal.readers.dates import read_date
from shoal.readers.file import File
from shoal.readers.limits import check_count, check_nesting
from shoal.readers.reading import Reading
from shoal.readers.strings import decode_entities
from shoal.readers.tags import ATTRIBUTES, attributes

_STRUCTURE = r"/?d[tl]\b|/?dd\b|hr\b|h3\b|/body|/html"
_LABEL = rf"(?:[^<]++|<(?!/a\s*>|/h3|a\s|{_STRUCTURE}))*+"
TOKEN = re.compile(
    rf"""<(?:
        a\s(?P<link>{ATTRIBUTES})>(?P<title>{_LABEL})(?:</a\s*>)?
            (?:\s*+(?:</dt>\s*+)?<dd>(?P<text>(?:[^<]++|<(?!{_STRUCTURE}))*+))?
      | h3\b(?P<heading>{ATTRIBUTES})>(?P<name>{_LABEL})
      | (?P<list>/?dl)\b
      | dd>(?:[^<]++|<(?!{_STRUCTURE}))*+
      | !--.*?(?:-->|\Z)
    )""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
LINE_BREAK = re.compile(r"<br\s*/?>\n?", re.IGNORECASE)
PAGE_END = re.compile(r"</(?:body|html)>", re.IGNORECASE)
OUTER_LIST_END = re.compile(r"\n</dl>\s*(?:</?p>\s*)?\Z", re.IGNORECASE)  # it is not indented
CLOSES_ITS_TAGS = re.compile(r"</dl>|<html|automatically generated file", re.IGNORECASE)
CUT_SHORT = "The file is cut short: it ends in the middle of its bookmarks. Export it again."
NOT_CLOSED = "A list in it is never closed. If bookmarks are missing, export it again."


def read(file: File) -> Reading:
    check_count(file.data.count(b"<DT><A "))
    reading = Reading()
    folder: Folder | None = None
    named: Folder | None = None  # by the last heading, for the list that follows it
    parents: list[Folder | None] = []
    is_closed = False
    for token in TOKEN.finditer(file.text):
        link, title, text, heading, name, list_tag = token.groups()
        if link is not None:
            _add_link(reading, attributes(link), title, text or "", folder)
            named, is_closed = None, False
        elif heading is not None:
            named = subfolder(folder, decode_entities(name), _root(attributes(heading)))
        elif list_tag and list_tag[0] != "/":
            parents.append(folder)
            check_nesting(len(parents) - 1)
            folder, named, is_closed = named or folder, None, False
        elif list_tag and parents:
            folder, named = parents.pop(), None
            is_closed = not parents
    _check_ending(file.text, is_closed, reading)
    return reading


def _add_link(
    reading: Reading, link: dict[str, str], title: str, text: str, folder: Folder | None
) -> None:
    text = text or link.get("description") or link.get("notes", "")  # Scuttle, Delicious
    tags = link.get("tags")
    reading.add_bookmark(
        decode_entities(link.get("href") or link.get("feedurl", "")),
        decode_entities(title),
        decode_entities(LINE_BREAK.sub("\n", text) if "<" in text else text),
        read_date(link.get("add_date") or link.get("time_added", "")),
        folder,
        [decode_entities(tag) for tag in tags.split(",")] if tags else (),
    )


def _root(heading: dict[str, str]) -> Root:
    if heading.get("personal_toolbar_folder", "").lower() == "true":
        return "toolbar"
    is_root = "unfiled_bookmarks_folder" in heading or heading.get("id") == "com.apple.ReadingList"
    return "other" if is_root else ""


def _check_ending(text: str, is_closed: bool, reading: Reading) -> None:
    """Tell a file that was cut from one whose writer leaves its list open."""
    if is_closed or PAGE_END.search(text[-200:]):
        return
    ends_a_line = text.endswith(("\n", "</A>", "</a>"))
    if not OUTER_LIST_END.search(text[-200:]) and (CLOSES_ITS_TAGS.search(text) or not ends_a_line):
        raise RefusalError(CUT_SHORT)
    reading.warnings.append(NOT_CLOSED)
