"""Which feed entries have been kept for as long as the person wants."""

from shoal.language.wording import DAY
from shoal.model.items import Removal
from shoal.model.library import Changes, Library
from shoal.model.settings import Setting

KEEP_DAYS = Setting("keep_entries_days", int, 0)  # 0 keeps them for good


def oldest_kept(library: Library, now: int) -> int | None:
    return now - days * DAY if (days := KEEP_DAYS.get(library)) else None


def expire(library: Library, now: int) -> Changes:
    """An import knows a dated entry to be too old. An undated one is remembered as removed."""
    if (oldest := oldest_kept(library, now)) is None:
        return Changes()
    held = {piece.item for piece in library.pieces.values() if piece.card and piece.card.latched}
    held |= {item_id for item_id, card in library.cards.items() if card.latched}
    held |= {entry.item for entry in library.entries.values() if entry.by_person}
    gone = [
        item
        for item in library.items.values()
        if item.kind == "entry"
        and (item.date or item.added) < oldest
        and not (item.starred or item.edited or item.note or item.id in held)
    ]
    return Changes(
        items={item.id: None for item in gone},
        removed={item.id: Removal(now) for item in gone if not item.date},
    )


def keep_for(library: Library, days: int, now: int) -> Changes:
    """The period, with the entries that it removes, so that one Undo brings them back."""
    draft = library.copy()
    draft.apply(changes := KEEP_DAYS.change(days))
    changes.update(expire(draft, now))
    return changes
