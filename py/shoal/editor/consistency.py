"""Keeps the tables consistent, so that no command has to."""

from itertools import chain, filterfalse

from msgspec.structs import replace

from shoal.model.folders import MAIN, ROOTS
from shoal.model.library import Changes, Library
from shoal.tree.moving import moved


def is_whole(library: Library) -> bool:
    """Whether every item is filed and has a card."""
    return len(library.items) == len(library.filings) == len(library.cards)


def loose_ends(library: Library, earlier: Changes) -> Changes:
    """What must follow a change. `earlier` holds the values that it replaced."""
    changes = Changes()
    items, folders, entries = library.items, library.folders, library.entries
    if earlier.items or earlier.entries or earlier.cards:
        held = (entries[key].item for key in earlier.entries if key in entries)
        gone = set(filterfalse(items.__contains__, chain(earlier.items, earlier.cards, held)))
        changes.entries = {entry.id: None for key in gone for entry in library.entries_of(key)}
        changes.cards = {item_id: None for item_id in gone if item_id in library.cards}
    if earlier.items or earlier.pieces:
        changes.pieces = {key: None for key, p in library.pieces.items() if p.item not in items}
    if earlier.folders or earlier.entries or changes.entries:
        used = {entry.parent for key, entry in entries.items() if key not in changes.entries}
        if lost := used.difference(folders, ROOTS):
            changes.entries |= {
                key: moved(entry, MAIN, "shoal")
                for key, entry in entries.items()
                if entry.parent in lost and key not in changes.entries
            }
        changes.folders = {
            folder.id: replace(folder, parent=MAIN, order=0)
            for folder in folders.values()
            if folder.above and folder.parent not in folders
        }
        changes.folders |= dict.fromkeys(_emptied(library, used))
    return changes


def _emptied(library: Library, used: set[str]) -> set[str]:
    """Folders that hold nothing. The person's own stay, to be filled later."""
    folders = library.folders
    kept: set[str] = set()
    for key in used | {folder.id for folder in folders.values() if folder.by_person}:
        while key in folders and key not in kept:
            kept.add(key)
            key = folders[key].parent
    return folders.keys() - kept
