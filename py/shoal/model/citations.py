"""What a reference keeps so that it can be cited and exported again."""

import re
from collections.abc import Sequence
from typing import Literal

from shoal.model.record import Record

Fields = tuple[tuple[str, str], ...]


# BibTeX's rule: the surname starts at the first word in lower case, or is the last word.
GIVEN_NAMES_FIRST = re.compile(r"([^,]+?) ((?:[a-z]+ )*[^\s,]+)")
_INITIALS = re.compile(r"(?:[A-Z]\.?-?){1,3}")


class Citation(Record, frozen=True):
    key: str = ""
    type: str = "misc"  # as BibTeX names it
    # As plain text, by BibTeX's names. Title, authors, abstract and address are the item's.
    details: Fields = ()
    source: Literal["", "bibtex", "ris"] = ""
    original: Fields = ()  # as a file of the source's format had them, to be written back


def surname(author: str) -> str:
    """From "Marsh, Ida", "Ida Marsh" or "Marsh IM"."""
    parts = GIVEN_NAMES_FIRST.fullmatch(author := with_comma(author))
    return parts[2] if parts else author.partition(",")[0].strip()


def with_comma(author: str) -> str:
    """Turns "Marsh IM" into "Marsh, IM", so that no program takes the initials for the surname."""
    parts = GIVEN_NAMES_FIRST.fullmatch(author)
    return f"{parts[1]}, {parts[2]}" if parts and _INITIALS.fullmatch(parts[2]) else author


def short_authors(authors: Sequence[str]) -> str:
    """As a citation in running text names them."""
    if len(authors) > 2 or "others" in authors[1:]:
        return f"{surname(authors[0])} et al."
    return " & ".join(map(surname, authors))


def kept_citation(known: Citation | None, new: Citation | None) -> Citation | None:
    """For a work that is read again. A key that the person may have cited never changes."""
    if not (known and new):
        return known or new
    is_revision = (new.key, new.source) == (known.key, known.source) and new.source
    return new if is_revision or (new.key and not known.key) else known
