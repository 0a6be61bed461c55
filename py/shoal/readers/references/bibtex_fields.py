"""The fields of a BibTeX entry that was edited by hand: with comments, or a comma left out."""

import re
from collections.abc import Iterator

from bibtexparser.model import Entry

MARK = re.compile(r'\\.|[{}"%]|\n[ \t]*+(?P<next>[\w-]++)[ \t]*+=')


def written_fields(entry: Entry) -> dict[str, str]:
    """The parser leaves a comment in the name or value beside it, and runs on to a comma."""
    return {
        name.lower(): value.strip()
        for field in entry.fields
        for name, value in _parted(field.key.rpartition("\n")[2].strip(), str(field.value))
        if not name.startswith("%")
    }


def _parted(name: str, text: str) -> Iterator[tuple[str, str]]:
    start, depth, is_quoted = 0, 0, False
    comment: int | None = None  # where one starts, after the value
    for mark in MARK.finditer(text) if "%" in text or "\n" in text else ():
        if depth or is_quoted or (comment is None and mark[0] in '{"'):
            depth += (mark[0] == "{") - (mark[0] == "}")
            is_quoted ^= mark[0] == '"' and not depth
        elif mark["next"]:
            yield name, text[start : comment or mark.start()]
            name, start, comment = mark["next"], mark.end(), None
        elif mark[0] == "%" and text[start : mark.start()].strip():
            comment = comment or mark.start()
    yield name, text[start:comment]
