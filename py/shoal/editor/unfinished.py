"""Which part of an edit can be shown and stored before the worker has finished it."""

from msgspec.structs import replace

from shoal.model.cards import Card
from shoal.model.library import Changes, Library


def needs_worker(library: Library, changes: Changes) -> bool:
    """Whether an item would lose its group, or a group its name."""
    entries = (entry for entry in changes.entries.values() if entry and entry.placed == "waiting")
    return any(entry.item in library.filings for entry in entries) or any(
        folder and folder.needs_name for folder in changes.folders.values()
    )


def split_lifted(library: Library, changes: Changes) -> tuple[Changes, dict[str, Card]]:
    """The changes with each lifted card left where it is for now, and those cards."""
    lifted = {
        key: library.cards[key]
        for key, card in changes.cards.items()
        if card is None and key in library.cards and _stays(library, changes, key)
    }
    cards = {key: card for key, card in changes.cards.items() if key not in lifted}
    return replace(changes, cards=cards), lifted


def _stays(library: Library, changes: Changes, item_id: str) -> bool:
    return changes.items.get(item_id, library.items.get(item_id)) is not None
