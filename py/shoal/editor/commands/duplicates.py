"""Bookmarks whose addresses probably lead to the same page."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce

from msgspec.structs import replace

from shoal.editor.commands.items import remove
from shoal.model.items import Item
from shoal.model.library import Changes, Library
from shoal.model.sameness import joined, page_key


def likely_duplicates(library: Library) -> list[list[Item]]:
    """Each set begins with the address that is best to keep."""
    alike: defaultdict[str, list[Item]] = defaultdict(list)
    for item in library.items.values():
        if item.kind == "bookmark" and item.url:
            alike[page_key(item.url)].append(item)
    sets = [sorted(items, key=_preference) for items in alike.values() if len(items) > 1]
    return sorted(sets, key=lambda items: items[0].url or "")


def merge_duplicates(library: Library, sets: Iterable[Sequence[str]], now: int) -> Changes:
    """The first of each set gains all that the others had, and they go to the trash."""
    changes = Changes()
    for keys in sets:
        items = [library.items[key] for key in keys if key in library.items]
        if len(items) > 1:
            changes.update(remove(library, (item.id for item in items[1:]), now))
            changes.items[items[0].id] = replace(
                reduce(joined, items),
                note="\n\n".join(dict.fromkeys(item.note for item in items if item.note)),
                starred=any(item.starred for item in items),
            )
    return changes


def _preference(item: Item) -> tuple[bool, bool, int, str]:
    url = item.url or ""
    return not item.edited, not url.lower().startswith("https"), len(url), url
