"""What is typed in the search box. Any string is a valid query."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from math import inf
from typing import get_args

from shoal.language.wording import DAY
from shoal.model.items import Kind
from shoal.model.links import LinkStatus

FIELDS = ("site", "tag", "folder", "author", "kind", "status", "year", "before", "after")
CHOICES: dict[str, tuple[str, ...]] = {
    "kind": get_args(Kind),
    "status": tuple(filter(None, get_args(LinkStatus))),
}
DATE_FIELDS = ("year", "before", "after")

# Phones and word processors curl quotes, and East Asian keyboards widen them and the colon.
_QUOTES = '"“”„«»「」＂'
_CLAUSE = re.compile(
    rf"""(?P<sign>(?<!\S)[-−+](?=[\w.{_QUOTES}]))?
    (?:(?P<field>{"|".join(FIELDS)})[:：]\s*)?
    (?:[{_QUOTES}](?P<quoted>[^{_QUOTES}]*)[{_QUOTES}] | [{_QUOTES}]?(?P<bare>[^\s{_QUOTES}]*))""",
    re.VERBOSE | re.IGNORECASE,
)
_DATE = re.compile(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?")
_YEARS = re.compile(r"(\d{4})(?:(?:[-–]|\.\.)(\d{4}))?")


@dataclass(frozen=True)
class Clause:
    text: str
    field: str = ""  # one of FIELDS, or none for words
    quoted: bool = False
    negated: bool = False
    required: bool = False  # in any of its forms, where a quoted word must be there as it is

    def __str__(self) -> str:
        quoted = self.quoted or any(letter.isspace() for letter in self.text)
        text = re.sub(f"[{_QUOTES}]", " ", self.text)
        prefix = "-" * self.negated + "+" * self.required + (self.field and f"{self.field}:")
        return f'{prefix}"{text}"' if quoted or text != self.text else prefix + text

    @property
    def is_sought(self) -> bool:
        return not self.field and not self.negated

    @property
    def narrows(self) -> bool:
        """Plain words only rank; every other clause must hold of each hit."""
        return bool(self.field) or self.quoted or self.negated or self.required


def clauses(query: str) -> Iterator[Clause]:
    """A quote that is never closed, or an operator with no value yet, is passed over."""
    for found in _CLAUSE.finditer(query):
        if text := (found["quoted"] or found["bare"] or "").strip():
            field = (found["field"] or "").casefold()
            is_quoted, sign = bool(found["quoted"]) and not field, found["sign"]
            yield Clause(text, field, is_quoted, sign in ("-", "−"), sign == "+")


def words_of(query: str) -> str:
    """What the query asks for in words, without its operators."""
    return " ".join(clause.text for clause in clauses(query) if clause.is_sought)


def toggled(query: str, *wanted: Clause) -> str:
    """The query with these clauses added, or without them if it has them all."""
    present = list(clauses(query))
    if all(clause in present for clause in wanted):
        return " ".join(str(clause) for clause in present if clause not in wanted)
    return " ".join(map(str, present + [clause for clause in wanted if clause not in present]))


def insisting(query: str, word: str) -> str:
    """The query with a word in quotes, where it is taken as typed."""
    return " ".join(
        str(replace(clause, quoted=True) if not clause.narrows and word in clause.text else clause)
        for clause in clauses(query)
    )


def unquoted(name: str) -> str:
    """A tag or other name as an operator can hold it: with no quotation marks."""
    return " ".join(re.sub(f"[{_QUOTES}]", " ", name).split())


def choice_of(clause: Clause) -> str | None:
    """The kind or status that a clause names, in the singular or the plural."""
    typed = clause.text.casefold()
    forms = typed, typed.removesuffix("s"), re.sub("ies$", "y", typed)
    return next((choice for choice in CHOICES[clause.field] if choice in forms), None)


def period_of(clause: Clause) -> tuple[float, float] | None:
    """The first second that a clause with a date allows, and the first that it no longer does."""
    if clause.field == "year":
        if not (years := _YEARS.fullmatch(clause.text)):
            return None
        first, last = sorted((years[1], years[2] or years[1]))
        start, end = start_of(first), start_of(f"{last}-12-31")
        return None if start is None or end is None else (start, end + DAY)
    if (start := start_of(clause.text)) is None:
        return None
    return (-inf, start) if clause.field == "before" else (start, inf)


def hints(query: str) -> Iterator[str]:
    """For each operator with a value that it does not take, what it takes."""
    for clause in clauses(query):
        field = clause.field
        if field in CHOICES and choice_of(clause) is None:
            *others, last = CHOICES[field]
            yield f"{field}: takes {', '.join(others)} or {last}, not “{clause.text}”."
        elif field in DATE_FIELDS and period_of(clause) is None:
            examples = "2019 or 2015-2019" if field == "year" else "2019, 2019-03 or 2019-03-14"
            yield f"{field}: takes a date such as {examples}, not “{clause.text}”."


def start_of(date: str) -> int | None:
    """The first second, in UTC, of a year, month or day written as 2019, 2019-03 or 2019-03-14."""
    if not (found := _DATE.fullmatch(date)):
        return None
    year, month, day = (int(part or 1) for part in found.groups())
    try:
        return int(datetime(year, month, day, tzinfo=UTC).timestamp())
    except ValueError:
        return None
