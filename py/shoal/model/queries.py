"""What is typed in the search box. Any string is a valid query."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

FIELDS = ("site", "tag", "folder", "kind", "before", "after")

# Phones and word processors curl quotes, and East Asian keyboards widen them and the colon.
_QUOTES = '"“”„«»「」＂'
_CLAUSE = re.compile(
    rf"""(?P<sign>(?<!\S)[-−+](?=[\w.{_QUOTES}]))?
    (?:(?P<field>{"|".join(FIELDS)})[:：]\s*)?
    (?:[{_QUOTES}](?P<quoted>[^{_QUOTES}]*)[{_QUOTES}] | [{_QUOTES}]?(?P<bare>[^\s{_QUOTES}]*))""",
    re.VERBOSE | re.IGNORECASE,
)
_DATE = re.compile(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?")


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


def start_of(date: str) -> int | None:
    """The first second, in UTC, of a year, month or day written as 2019, 2019-03 or 2019-03-14."""
    if not (found := _DATE.fullmatch(date)):
        return None
    year, month, day = (int(part or 1) for part in found.groups())
    try:
        return int(datetime(year, month, day, tzinfo=UTC).timestamp())
    except ValueError:
        return None
