"""BibTeX and BibLaTeX."""

import logging
import re

from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.model import Entry
from pylatexenc.latex2text import LatexNodes2Text

from shoal.readers.file import File
from shoal.readers.limits import check_count
from shoal.readers.reading import Reading
from shoal.readers.references.records import add_record

LATEX = LatexNodes2Text()
MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
logging.getLogger("bibtexparser").setLevel(logging.ERROR)  # the report says what was skipped


def read(file: File) -> Reading:
    check_count(file.text.count("\n@"))
    library = parse_string(file.text)
    reading = Reading()
    for entry in library.entries:
        _add(reading, entry)
    for block in library.failed_blocks:
        # A key or a field that occurs twice troubles LaTeX, but the record is whole.
        if isinstance(block.ignore_error_block, Entry):
            _add(reading, block.ignore_error_block)
        else:
            reading.skipped["damaged record"] += 1
            line = (block.start_line or 0) + 1
            reading.warnings[:] = reading.warnings or [f"The record at line {line} is damaged."]
    return reading


def _add(reading: Reading, entry: Entry) -> None:
    fields = {field.key.lower(): str(field.value).strip('"') for field in entry.fields}

    def verbatim(name: str) -> str:
        return re.sub(r"\\url|[{}\\]", "", fields.get(name, ""))

    def text(name: str) -> str:
        return _from_latex(fields.get(name, ""))

    month = verbatim("month").lower()[:3]
    if month in MONTHS.split():
        month = str(MONTHS.split().index(month) + 1)
    people = " ".join((fields.get("author") or fields.get("editor", "")).split())
    add_record(
        reading,
        title=text("title") or text("booktitle"),
        abstract=text("abstract"),
        authors=map(_from_latex, split_multiple_persons_names(people)),
        date=verbatim("date") or f"{verbatim('year')}-{month}",
        keywords=re.split("[,;]", text("keywords")),
        url=verbatim("url") or verbatim("howpublished"),
        doi=verbatim("doi"),
    )


def _from_latex(source: str) -> str:
    if re.search(r"[\\$~`]|--|''", source):
        # Exports leave these two unescaped, where they would start a comment or a table cell.
        source = LATEX.latex_to_text(re.sub(r"(?<!\\)([%&])", r"\\\1", source))
    else:
        source = re.sub("[{}]", "", source)
    return " ".join(source.split())
