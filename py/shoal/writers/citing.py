"""What the exports of references have in common: cite keys, and the group as a keyword."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from shoal.dialects.references import GROUP_KEYWORD
from shoal.language.wording import as_path, day
from shoal.model.citations import Citation, surname
from shoal.model.items import Item
from shoal.writers.rows import Row

ARTICLES = ("a", "an", "the", "on")
LONGEST_PART = 20  # letters of a name or a word in a key


def cite_keys(library_items: Iterable[Item]) -> dict[str, str]:
    """By item id. A work keeps its own key, and of two with one key the earlier keeps it."""
    items = sorted(library_items, key=_turn)
    wanted = [_own_key(item) or _made_key(item) for item in items]
    # BibTeX does not tell keys apart by case.
    reserved = {_own_key(item).lower() for item in items}
    last_numbers: dict[str, int] = {}
    keys = {}
    for item, key in zip(items, wanted, strict=True):
        number = last_numbers.get(key.lower(), 0) + 1
        while number > 1 and f"{key}-{number}".lower() in reserved:
            number += 1
        last_numbers[key.lower()] = number
        keys[item.id] = key if number == 1 else f"{key}-{number}"
    return keys


def citable(rows: Iterable[Row]) -> Iterator[tuple[Item, Citation, Sequence[str]]]:
    """Each work with its group. A link that is no reference is cited as a page on the web."""
    seen = set()
    for row in rows:
        item = row.item
        if item.id not in seen and (item.url or item.kind in ("record", "pdf")):
            seen.add(item.id)
            unknown = Citation(type="misc" if item.kind in ("record", "pdf") else "online")
            yield item, item.citation or unknown, row.group


def published(item: Item) -> list[str]:
    """Year, month and day, as far as they are known. A bookmark's date is when it was saved."""
    parts = day(item.date).split("-") if item.date is not None and item.kind != "bookmark" else []
    while len(parts) > 1 and parts[-1] == "01":
        parts.pop()
    return parts


def group_keywords(group: Sequence[str]) -> list[str]:
    return [GROUP_KEYWORD + as_path(map(listable, group))] if group else []


def listable(name: str) -> str:
    """Without the marks at which reference managers split a list."""
    return " ".join(re.sub(r"[,;{}\\]", " ", name).split())


def _turn(item: Item) -> tuple[bool, bool, int, int, str]:
    return item.kind != "record", not _own_key(item), item.added, item.order, item.id


def _own_key(item: Item) -> str:
    return re.sub(r"[\s,{}<>\[\]\\`]", "", item.citation.key) if item.citation else ""


def _made_key(item: Item) -> str:
    """Such as marsh2019tides."""
    name = _letters(surname(item.authors[0])) if item.authors else ""
    words = (word for word in map(_letters, item.title.split()) if word and word not in ARTICLES)
    return f"{name}{''.join(published(item)[:1])}{next(words, '')}" or f"item{item.id[:6]}"


def _letters(word: str) -> str:
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", word).casefold())[:LONGEST_PART]
