"""Shoal's verdict on where an item belongs, and the entry that it makes of that."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from shoal.model.folders import MAIN, UNSORTED, Entry, Placed, entry_id, lineage
from shoal.model.library import Changes, Library
from shoal.tree.moving import moved


class Filing(NamedTuple):
    group: str = UNSORTED
    placed: Placed = "shoal"


def filed(library: Library, filings: Mapping[str, Filing]) -> Changes:
    """Moves each item's home, or gives it its first entry. Unsorted is the root that it is in."""
    changes = Changes()
    for item_id, (group, placed) in filings.items():
        if entries := library.entries_of(item_id):
            home = entries[0]
            entry = moved(home, group or lineage(library.folders, home.parent)[0], placed)
        else:
            entry = Entry(_free_id(library, item_id), item_id, group or MAIN, placed)
        changes.entries[entry.id] = entry
    return changes


def undisturbed(library: Library, arriving: Collection[str]) -> set[str]:
    """The items that must stay as they are: those of other kinds, and those placed by hand."""
    kinds = {library.items[key].kind for key in arriving}
    others = {key for key, item in library.items.items() if item.kind not in kinds}
    return others.union(
        key for key, card in library.cards.items() if card.latched or card.by_hand
    ).difference(arriving)


def _free_id(library: Library, item_id: str) -> str:
    key = entry_id(item_id, MAIN)
    while key in library.entries:  # it went to an item that this one was once merged into
        key += "+"
    return key
