"""BibTeX, with each work's group as a keyword for Zotero and as a group for JabRef."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from urllib.parse import quote

from shoal.dialects.references import GROUP_KEYWORD, LATEX_COMMANDS, MONTHS, VERBATIM_FIELDS
from shoal.language.wording import as_path, day
from shoal.model.citations import Citation, with_comma
from shoal.model.items import Item
from shoal.writers.citing import citable, group_keywords, listable, published
from shoal.writers.rows import Row

Path = tuple[str, ...]

ESCAPES = str.maketrans(
    {mark: f"{{\\{name}}}" for mark, name in LATEX_COMMANDS.items()}
    | {m: f"\\{m}" for m in "&%$#_"}
)

# Such as DNA, pH and the D of vitamin D.
KEEPS_ITS_CASE = re.compile(r"(?<![^\W_])(?:[^\W_]+[A-Z][^\W_]*|[B-Z]\b)")


def write_bibtex(rows: Iterable[Row], keys: Mapping[str, str]) -> Iterator[str]:
    works = [(item, cited, tuple(map(listable, group))) for item, cited, group in citable(rows)]
    names = _jabref_names(path for item, _, own in works for path in _groups(item, own))
    for item, citation, path in works:
        is_original = citation.source == "bibtex"
        fields = dict(citation.original) if is_original else _converted(item, citation)
        if "title" in item.edited:
            fields["title"] = _title(item.title)
        # An export that came back ends with the note already.
        endings = _text(item.note), f" {_latex(item.note)}}}"
        if item.note and not fields.get("annote", "").endswith(endings):
            fields["annote"] = _joined(fields.get("annote", ""), [item.note], " ")
        if keywords := _keywords(item, fields.get("keywords", ""), path):
            fields["keywords"] = keywords
        if groups := ", ".join(names[group] for group in _groups(item, path)):
            fields["groups"] = f"{{{groups}}}"
        lines = "".join(f"  {name} = {value},\n" for name, value in fields.items())
        kind = "misc" if citation.type == "online" and not is_original else citation.type
        yield f"@{kind}{{{keys[item.id]},\n{lines}}}\n\n"
    if names:
        tree = (f"{len(path)} StaticGroup:{names[path]}\\;2\\;1\\;\\;\\;\\;;\n" for path in names)
        yield f"@Comment{{jabref-meta: grouping:\n0 AllEntriesGroup:;\n{''.join(tree)}}}\n"


def _converted(item: Item, citation: Citation) -> dict[str, str]:
    """The fields of a work that did not come from BibTeX."""
    year, month, date = [*published(item), "", "", ""][:3]
    names = map(with_comma, item.authors)
    people = (f"{{{_latex(name)}}}" if " and " in name else _latex(name) for name in names)
    plain = {"title": item.label, "year": year, "date": date and day(item.date)}
    plain |= {name: value for name, value in citation.details if name not in plain}
    plain["pages"] = re.sub(r"\s*[-–]+\s*", "–", plain.get("pages", ""))
    plain["urldate"] = day(item.date) if item.kind == "bookmark" else ""
    plain |= {"url": item.url or "", "abstract": item.text}
    fields = {"author": f"{{{' and '.join(people)}}}"} if item.authors else {}
    for name, value in plain.items():
        if value:
            fields[_field_name(name)] = (
                _verbatim(value) if name in VERBATIM_FIELDS else _text(value)
            )
    if "title" in fields:
        fields["title"] = _title(item.label)
    if "pages" in fields:
        fields["pages"] = fields["pages"].replace("–", "--")
    return fields | ({"month": MONTHS[int(month) - 1]} if month else {})


def _keywords(item: Item, original: str, path: Path) -> str:
    """As they were written, unless the person or an earlier export has changed them."""
    if not original or "tags" in item.edited or GROUP_KEYWORD in original:
        return _joined("", [*map(listable, item.tags), *group_keywords(path)], ", ")
    return _joined(original, group_keywords(path), "; " if ";" in original else ", ")


def _joined(value: str, additions: Sequence[str], separator: str) -> str:
    added = separator.join(map(_latex, additions))
    if not (value and added):
        return value or (added and f"{{{added}}}")
    if value.endswith("}"):
        return f"{value[:-1]}{separator}{added}}}"
    return f"{value} # {{{separator}{added}}}"


def _groups(item: Item, own: Path) -> list[Path]:
    """Its group, and those that a reference manager had it in."""
    earlier = (tuple(map(listable, folder.names)) for folder in item.was_in if item.citation)
    return [path for path in dict.fromkeys([own, *earlier]) if path]


def _jabref_names(paths: Iterable[Path]) -> dict[Path, str]:
    """Parents first. JabRef knows a group by its name alone, so namesakes get their paths."""
    every = sorted({path[:depth] for path in paths for depth in range(1, len(path) + 1)})
    counts = Counter(path[-1] for path in every)
    return {path: path[-1] if counts[path[-1]] == 1 else as_path(path) for path in every}


def _field_name(name: str) -> str:
    """Tags such as EndNote's %@ and columns such as "2019" are no names in BibTeX."""
    return re.sub(r"[^a-z0-9-]|^\d", lambda mark: f"x{ord(mark[0]):x}", name)


def _title(text: str) -> str:
    """Styles put a title in lower case, except for what is in braces."""
    return _text(text) if text.isupper() else KEEPS_ITS_CASE.sub(r"{\g<0>}", _text(text))


def _text(text: str) -> str:
    return f"{{{_latex(text)}}}"


def _latex(text: str) -> str:
    return re.sub(r"([-'])(?=\1)", r"\1{}", " ".join(text.split()).translate(ESCAPES))


def _verbatim(value: str) -> str:
    return "{" + re.sub(r"[{}\\\n]", lambda mark: quote(mark[0]), value) + "}"
