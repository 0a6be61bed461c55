"""Bookmarks whose addresses probably lead to the same page."""

from collections import defaultdict
from collections.abc import Iterator

from shoal.model.items import Item
from shoal.model.library import Library
from shoal.model.proposals import Proposal, Why
from shoal.readers.addresses import page_key

# How sure a duplicate is, by what tells the two apart.
SPELLING, TITLE, FRAGMENT = 1.0, 0.8, 0.5


def duplicates(library: Library) -> Iterator[Proposal]:
    alike: defaultdict[str, list[Item]] = defaultdict(list)
    for item in library.items.values():
        if item.kind == "bookmark" and item.url:
            alike[page_key(item.url)].append(item)
    for items in alike.values():
        if len(items) > 1:
            yield from _among(library, sorted(items, key=_preference))


def _among(library: Library, items: list[Item]) -> Iterator[Proposal]:
    """Someone who bookmarks two sections of a page wants both."""
    has_sections = len({_fragment(item) for item in items} - {""}) > 1
    keepers: dict[tuple[str, object], Item] = {}
    for item in items:
        # A keyword or a form's data makes a bookmark do something that the other does not.
        uses = frozenset(pair for entry in library.entries_of(item.id) for pair in entry.uses)
        kept = keepers.setdefault((_fragment(item) if has_sections else "", uses), item)
        if kept is not item:
            sureness, reason = _difference(kept, item)
            yield Proposal(
                Why.DUPLICATE, item.id, sureness, reason, target=kept.id, safe=sureness == SPELLING
            )


def _difference(kept: Item, other: Item) -> tuple[float, str]:
    if _fragment(kept) != _fragment(other):
        return FRAGMENT, f"The same page, but at #{_fragment(other) or _fragment(kept)}"
    if len({item.title.casefold() for item in (kept, other) if item.title != item.url} - {""}) > 1:
        return TITLE, f"The same page as “{kept.title}”"
    if other.body or other.edited:
        return TITLE, "The same page, but this copy has text or edits of its own"
    return SPELLING, "The same page and title"


def _fragment(item: Item) -> str:
    return (item.url or "").partition("#")[2]


def _preference(item: Item) -> tuple[bool, bool, bool, int, str]:
    url = item.url or ""
    return not item.edited, not item.body, not url.lower().startswith("https"), len(url), url
