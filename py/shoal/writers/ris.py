"""RIS, with each work's group as a keyword."""

import re
from collections.abc import Iterable, Iterator, Mapping

from shoal.dialects.references import RIS_TAGS, RIS_TYPES
from shoal.language.wording import day
from shoal.model.citations import GIVEN_NAMES_FIRST, Citation, with_comma
from shoal.model.items import Item
from shoal.writers.citing import citable, group_keywords, published
from shoal.writers.rows import Row

Field = tuple[str, str]

ONE_A_LINE = ("AU", "A1", "UR")  # tags under which some databases list several values


def write_ris(rows: Iterable[Row], keys: Mapping[str, str]) -> Iterator[str]:
    for item, citation, group in citable(rows):
        write = _original if citation.source == "ris" else _converted
        fields = list(write(item, citation))
        # An export that came back has the note already.
        note = " ".join(item.note.split())
        notes = [] if ("N1", note) in fields else [("N1", note)]
        keywords = (("KW", word) for word in (*item.tags, *group_keywords(group)))
        every = (*fields, *notes, *keywords, ("ID", keys[item.id]))
        lines = (f"{tag}  - {' '.join(value.split())}\r\n" for tag, value in every if value)
        yield f"{''.join(lines)}ER  - \r\n\r\n"


def _original(item: Item, citation: Citation) -> Iterator[Field]:
    for tag, value in citation.original:
        if tag in ("TI", "T1") and "title" in item.edited:
            yield tag, item.title
        elif tag in ONE_A_LINE:
            yield from ((tag, line) for line in value.split("\n"))
        elif tag not in ("KW", "ID"):
            yield tag, value or ("GEN" if tag == "TY" else "")


def _converted(item: Item, citation: Citation) -> Iterator[Field]:
    """The fields of a work that did not come from RIS. Those that it has no tag for are a note."""
    details, date = dict(citation.details), published(item)
    yield "TY", RIS_TYPES.get(citation.type, ("GEN",))[0]
    yield "TI", item.label
    yield from (("AU", _surname_first(author, citation)) for author in item.authors)
    editors = details.pop("editor", "").split(" and ")
    yield from (("ED", _surname_first(editor, citation)) for editor in editors)
    yield "PY", "".join(date[:1])
    yield "DA", "/".join([*date, "", ""][:4]) if date[1:] else ""
    yield "Y2", day(item.date).replace("-", "/") if item.kind == "bookmark" else ""
    first_page, *last_page = re.split(r"\s*[-–]+\s*", details.pop("pages", ""), maxsplit=1)
    yield from (("SP", first_page), ("EP", "".join(last_page)))
    yield from ((tags[0], details.pop(name, "")) for name, tags in RIS_TAGS.items())
    yield from (("UR", item.url or ""), ("AB", item.text))
    yield "N1", "; ".join(f"{name}: {value}" for name, value in details.items())


def _surname_first(name: str, citation: Citation) -> str:
    """Only BibTeX says which names are of people: it has those of organisations in braces."""
    fields = dict(citation.original)
    people = [fields.get(role, "")[1:-1] for role in ("author", "editor")]
    is_person = citation.source == "bibtex" and f"{{{name}}}" not in "".join(people)
    parts = GIVEN_NAMES_FIRST.fullmatch(name) if is_person else None
    return f"{parts[2]}, {parts[1]}" if parts else with_comma(name)
