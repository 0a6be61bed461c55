"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterable, Mapping

from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.model import Entry
from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

from shoal.dialects.references import LATEX_COMMANDS, VERBATIM_FIELDS
from shoal.language.wording import PATH_SEPARATOR
from shoal.model.citations import Citation
from shoal.readers.dates import month_number
from shoal.readers.file import File
from shoal.readers.limits import check_count
from shoal.readers.reading import Reading
from shoal.readers.references.bibtex_fields import written_fields
from shoal.readers.references.records import add_record

_MACROS = get_default_latex_context_db()
_MACROS.add_context_category(
    "characters", [MacroTextSpec(name, mark) for mark, name in LATEX_COMMANDS.items()], prepend=True
)
LATEX = LatexNodes2Text(_MACROS)
IN_THE_ITEM = {"title", "abstract", "author", "date", "year", "month", "keywords", "url", "groups"}
BIBLATEX_NAMES = {"journaltitle": "journal", "location": "address"}
JABREF_GROUP = re.compile(r"^(\d{1,2}) \w+Group:(.+?)\\;", re.MULTILINE)
MOST_FROM_STRINGS = 10_000  # characters; strings made of strings can double at each step
logging.getLogger("bibtexparser").setLevel(logging.ERROR)  # the report says what was skipped


def read(file: File) -> Reading:
    check_count(file.text.count("\n@"))
    library = parse_string(file.text, parse_stack=[])  # values stay as they were written
    strings: dict[str, str] = {}
    for string in library.strings:
        strings[string.key.lower()] = _resolved(string.value, strings)
    groups = _jabref_groups(comment.comment for comment in library.comments)
    reading = Reading()
    for entry in library.entries:
        _add(reading, entry, strings, groups)
    for block in library.failed_blocks:
        # A key or a field that occurs twice troubles LaTeX, but the record is whole.
        if isinstance(block.ignore_error_block, Entry):
            _add(reading, block.ignore_error_block, strings, groups)
        else:
            reading.skip("damaged record", f"line {(block.start_line or 0) + 1}")
    return reading


def _add(
    reading: Reading, entry: Entry, strings: Mapping[str, str], groups: Mapping[str, list[str]]
) -> None:
    original = {name: _resolved(value, strings) for name, value in written_fields(entry).items()}
    fields = {name: "".join(map(_unenclosed, _terms(value))) for name, value in original.items()}

    def verbatim(name: str) -> str:
        return re.sub(r"\\url|[{}\\]", "", fields.get(name, ""))

    def text(name: str) -> str:
        return fields[name] if name in VERBATIM_FIELDS else _from_latex(fields.get(name, ""))

    people = " ".join((fields.get("author") or fields.get("editor", "")).split())
    details = [(BIBLATEX_NAMES.get(n, n), text(n)) for n in fields if n not in IN_THE_ITEM]
    group_names = map(str.strip, fields.get("groups", "").split(","))
    add_record(
        reading,
        title=text("title") or text("booktitle"),
        abstract=text("abstract"),
        authors=map(_from_latex, split_multiple_persons_names(people)),
        date=verbatim("date") or f"{verbatim('year')}-{month_number(verbatim('month'))}",
        keywords=re.split("[,;]", text("keywords")),
        url=verbatim("url") or verbatim("howpublished"),
        doi=verbatim("doi"),
        citation=Citation(
            entry.key, entry.entry_type.lower(), tuple(details), "bibtex", tuple(original.items())
        ),
        collections=[groups.get(name, [name]) for name in group_names],
        place=f"line {(entry.start_line or 0) + 1}",
    )


def _terms(value: str) -> list[str]:
    """A value joins texts, numbers and the names of strings with `#`."""
    terms, start, depth, is_quoted = [], 0, 0, False
    for mark in re.finditer(r'\\.|[{}"#]', value) if "#" in value else ():
        depth += (mark[0] == "{") - (mark[0] == "}")
        is_quoted ^= mark[0] == '"' and not depth
        if mark[0] == "#" and not (depth or is_quoted):
            terms.append(value[start : mark.start()].strip())
            start = mark.end()
    return [*terms, value[start:].strip()]


def _resolved(value: str, strings: Mapping[str, str]) -> str:
    """With the file's own strings written out, so that the entry stands by itself."""
    whole = " # ".join(strings.get(term.lower(), term) for term in _terms(value))
    return whole if len(whole) < len(value) + MOST_FROM_STRINGS else value


def _unenclosed(term: str) -> str:
    return term[1:-1] if term[:1] + term[-1:] in ("{}", '""') else term


def _jabref_groups(comments: Iterable[str]) -> dict[str, list[str]]:
    """The path of each group, by its name."""
    paths: dict[str, list[str]] = {}
    path: list[str] = []
    for depth, written in JABREF_GROUP.findall("\n".join(comments)):
        name = written.replace("\\", "")
        paths[name] = path = [*path[: int(depth) - 1], name.split(PATH_SEPARATOR)[-1]]
    return paths


def _from_latex(source: str) -> str:
    if re.search(r"[\\$~`]|--|''", source):
        # Exports leave these two unescaped, where they would start a comment or a table cell.
        source = LATEX.latex_to_text(re.sub(r"(?<!\\)([%&])", r"\\\1", source))
    else:
        source = re.sub("[{}]", "", source)
    return " ".join(source.split())
