"""Markdown, with the title, date and tags of its front matter."""

import re

from markdown_it import MarkdownIt
from msgspec.structs import replace

from shoal.readers.addresses import web_address
from shoal.readers.dates import from_calendar
from shoal.readers.documents.document import add_document, document
from shoal.readers.file import File
from shoal.readers.limits import MAX_DOCUMENT_CHARACTERS
from shoal.readers.markup import read_markup
from shoal.readers.reading import Reading
from shoal.readers.secrets import check_markup
from shoal.readers.strings import distinct

MARKDOWN = MarkdownIt().enable("table")
FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(\w+:.*?)\n---[ \t]*$", re.DOTALL | re.MULTILINE)
FIELD = re.compile(r"^(\w+):(.*(?:\n[ \t]*- .*)*)", re.MULTILINE)


def read(file: File) -> Reading:
    text = file.text[: 2 * MAX_DOCUMENT_CHARACTERS]
    fields: dict[str, str] = {}
    if front := FRONT_MATTER.match(text):
        fields = {name.lower(): _unquoted(value) for name, value in FIELD.findall(front[1])}
        text = text[front.end() :]
    html = MARKDOWN.render(text)
    check_markup(html)
    body = read_markup(html, file.url)
    heading = next((element.text for element in body.elements[:2] if element.is_heading), "")
    title = fields.get("title") or heading
    item = replace(
        document(file, "text", title, title + body.text),
        url=file.url or web_address(fields.get("url") or fields.get("source", "")) or None,
        date=from_calendar(fields.get("date") or fields.get("created", "")),
        tags=distinct(map(_unquoted, re.split(r"[,\[\]]|\n\s*- ", "\n" + fields.get("tags", "")))),
    )
    reading = Reading()
    add_document(reading, item, body)
    return reading


def _unquoted(value: str) -> str:
    return value.strip().strip("\"'")
