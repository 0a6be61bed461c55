"""Editing items, and the trash."""

from collections.abc import Iterable

from msgspec.structs import replace

from shoal.model.groups import Filing
from shoal.model.items import Removal
from shoal.model.library import Changes, Library


def edit(library: Library, item_id: str, title: str, tags: str, note: str) -> Changes:
    """`tags` is as typed, with commas between."""
    item = library.items[item_id]
    named = tuple(dict.fromkeys(filter(None, (" ".join(tag.split()) for tag in tags.split(",")))))
    edited = replace(item, title=" ".join(title.split()), tags=named, note=note.strip())
    return Changes() if edited == item else Changes(items={item_id: replace(edited, edited=True)})


def remove(library: Library, item_ids: Iterable[str], now: int) -> Changes:
    items = [library.items[key] for key in item_ids if key in library.items]
    return Changes(
        items={item.id: None for item in items},
        removed={
            item.id: Removal(now, item, library.filings.get(item.id, Filing()).group)
            for item in items
        },
    )


def restore(library: Library, item_ids: Iterable[str]) -> Changes:
    """Back to its old group if that still exists. The worker does the rest."""
    changes = Changes()
    for key in item_ids:
        if (removal := library.removed.get(key)) and removal.item:
            changes.removed[key] = None
            changes.items[key] = removal.item
            if removal.group in library.groups:
                changes.filings[key] = Filing(removal.group)
    return changes


def empty_trash(library: Library) -> Changes:
    return Changes(removed={key: Removal(r.at) for key, r in library.removed.items() if r.item})


def forget_removed(library: Library) -> Changes:
    """Lets what was emptied from the trash be imported again."""
    return Changes(removed={key: None for key, r in library.removed.items() if not r.item})
