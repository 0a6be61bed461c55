"""Bookmarks whose addresses probably lead to the same page."""

from collections import defaultdict
from collections.abc import Iterator

from shoal.model.items import Item
from shoal.model.library import Library
from shoal.model.proposals import Proposal, Why
from shoal.readers.addresses import page_key


def duplicates(library: Library) -> Iterator[Proposal]:
    """Someone who bookmarks two sections of a page wants both."""
    alike: defaultdict[tuple[str, str], list[Item]] = defaultdict(list)
    for item in library.items.values():
        if item.kind == "bookmark" and item.url:
            alike[page_key(item.url), item.url.partition("#")[2]].append(item)
    for items in alike.values():
        if len(items) > 1:
            yield from _among(library, sorted(items, key=_preference))


def _among(library: Library, items: list[Item]) -> Iterator[Proposal]:
    keepers: dict[object, Item] = {}
    for item in items:
        # A keyword or a form's data makes a bookmark do something that the other does not.
        uses = frozenset(pair for entry in library.entries_of(item.id) for pair in entry.uses)
        if (kept := keepers.setdefault(uses, item)) is not item:
            reason = _difference(kept, item)
            yield Proposal(Why.DUPLICATE, item.id, target=kept.id, reason=reason, safe=not reason)


def _difference(kept: Item, other: Item) -> str:
    if len({item.title.casefold() for item in (kept, other) if item.title != item.url} - {""}) > 1:
        return f"The same page as “{kept.title}”"
    return "This copy has text or edits of its own" if other.body or other.edited else ""


def _preference(item: Item) -> tuple[bool, bool, bool, int, str]:
    url = item.url or ""
    return not item.edited, not item.body, not url.lower().startswith("https"), len(url), url
