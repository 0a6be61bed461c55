"""Addresses, one a line, each perhaps with a title before or after it."""

import re

from shoal.readers.addresses import typed_address
from shoal.readers.file import File
from shoal.readers.limits import check_count
from shoal.readers.reading import Reading
from shoal.readers.tables.column_names import names_field

BULLET = re.compile(r"(?:[-*•]|\d+[.)])\s+")
_ADDRESS = r"(?:(?:https?|ftp|file)://|www\.)[^\s<>\"]+"
FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"\[(?P<title>.*)\]\((?P<url>{_ADDRESS})\)",
        rf"[<\"]?(?P<url>{_ADDRESS})[>\"]?(?:\s+(?:[-–—|:]\s+)?(?P<title>.{{1,300}}))?",
        rf"(?P<title>.{{1,200}}?)(?:\s+[-–—|]|:)?\s+<?(?P<url>{_ADDRESS})>?",
        r"(?P<title>)(?P<url>(?:[a-z0-9-]+\.)+(?:com|org|net|edu|gov|io|[a-z]{2}(?=/))(?:/\S*)?)",
    )
]
SEVERAL = re.compile(r"[,;]?\s+(?=https?://)")
LEAST_SHARE = 0.75  # of lines with an address; with fewer it is a document that has some links


def is_address_list(head: str) -> bool:
    lines = _lines(head)
    links = sum(_link(line) is not None for line in lines)
    return links > 0 and links >= LEAST_SHARE * len(lines)


def read(file: File) -> Reading:
    lines = _lines(file.text)
    check_count(len(lines))
    reading = Reading()
    for link in map(_link, lines):
        reading.add_bookmark(
            typed_address(link["url"]) if link else "", (link and link["title"]) or ""
        )
    return reading


def _lines(text: str) -> list[str]:
    """Without blank lines, remarks, and a first line that heads the list."""
    lines = [line for line in map(str.strip, text.split("\n")) if line and line[0] != "#"]
    if len(lines) > 1 and (names_field(lines[0], "url") or lines[0].endswith(":")):
        del lines[0]
    return [part for line in lines for part in _parts(line)]


def _parts(line: str) -> list[str]:
    return SEVERAL.split(line) if line.startswith("http") else [line]


def _link(line: str) -> re.Match[str] | None:
    line = line[bullet.end() :] if (bullet := BULLET.match(line)) else line
    return next(filter(None, (form.fullmatch(line) for form in FORMS)), None)
