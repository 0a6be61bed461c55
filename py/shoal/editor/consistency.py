"""Keeps the tables consistent, so that no command has to."""

from itertools import chain, filterfalse

from msgspec.structs import replace

from shoal.model.groups import TOP, UNSORTED, Filing
from shoal.model.library import Changes, Library


def is_whole(library: Library) -> bool:
    """Whether every item has a filing and a card."""
    return len(library.items) == len(library.filings) == len(library.cards)


def loose_ends(library: Library, earlier: Changes) -> Changes:
    """What must follow a change. `earlier` holds the values that it replaced."""
    changes = Changes()
    items, groups = library.items, library.groups
    if earlier.items or earlier.filings or earlier.cards:
        named = chain(earlier.items, earlier.filings, earlier.cards)
        gone = [*filterfalse(items.__contains__, named)]
        changes.filings = {item_id: None for item_id in gone if item_id in library.filings}
        changes.cards = {item_id: None for item_id in gone if item_id in library.cards}
    if earlier.items or earlier.pieces:
        changes.pieces = {key: None for key, p in library.pieces.items() if p.item not in items}
    if earlier.groups or earlier.filings or changes.filings:
        used = {f.group for item_id, f in library.filings.items() if item_id not in changes.filings}
        if lost := used - groups.keys() - {UNSORTED}:
            changes.filings |= {
                item_id: Filing()
                for item_id, filing in library.filings.items()
                if filing.group in lost and item_id in items
            }
        changes.groups = {
            group.id: replace(group, parent=TOP)
            for group in groups.values()
            if group.parent != TOP and group.parent not in groups
        }
        changes.groups |= dict.fromkeys(_emptied(library, used))
    return changes


def _emptied(library: Library, used: set[str]) -> set[str]:
    """Groups that hold nothing. Those that the person made stay, to be filled later."""
    groups = library.groups
    kept: set[str] = set()
    for group_id in used | {group.id for group in groups.values() if group.by_person}:
        while group_id in groups and group_id not in kept:
            kept.add(group_id)
            group_id = groups[group_id].parent
    return groups.keys() - kept
