"""Plain text, in passages."""

import re
from collections.abc import Iterator

from shoal.language.wording import shorten
from shoal.model.items import Body, Element, Link
from shoal.readers.documents.document import add_document, document
from shoal.readers.file import File
from shoal.readers.limits import MAX_DOCUMENT_CHARACTERS
from shoal.readers.reading import Reading
from shoal.readers.strings import distinct, one_line

ADDRESS = re.compile(r"https?://[^\s<>\"]*[^\s<>\".,;:!?)]")
LONGEST_TITLE = 100  # a longer first line is the start of a paragraph
LONGEST_PASSAGE = 2000  # a longer block has a paragraph on each line


def read(file: File) -> Reading:
    text = file.text[: 2 * MAX_DOCUMENT_CHARACTERS].strip()
    body = Body(tuple(Element(passage) for passage in passages(text)), links_in(text))
    first_line = one_line(text.partition("\n")[0])
    is_named = len(first_line) > LONGEST_TITLE and file.suffix
    title = "" if is_named else shorten(first_line, LONGEST_TITLE)
    reading = Reading()
    add_document(reading, document(file, "text", title, body.text), body)
    return reading


def links_in(text: str) -> tuple[Link, ...]:
    return tuple(map(Link, distinct(ADDRESS.findall(text))))


def passages(text: str) -> Iterator[str]:
    for block in re.split(r"\n\s*\n", text):
        parts = block.split("\n") if len(block) > LONGEST_PASSAGE else [block]
        yield from filter(None, map(one_line, parts))
