"""Fitting changes that were worked out from an earlier library to the library as it is now."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from shoal.model.errors import RefusalError
from shoal.model.folders import TOP, UNSORTED
from shoal.model.geometry import overlap
from shoal.model.library import Changes, Library, Table
from shoal.model.rules import ruled_fields
from shoal.model.settings import BANNED_WORDS
from shoal.tree.groups import Tree

MOST_CARDS_COMPARED = 200  # each is compared with every card of the result
CHANGED = "The library has changed since the preview was made, so nothing was done. Try again."


Settle = Callable[[Any, Any], Any]  # chooses between our value and theirs


def three_way(base: object, ours: object, theirs: object, settle: Settle) -> Any:
    """Each field from the side that changed it. `settle` decides where both did."""
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    if isinstance(base, dict) and isinstance(ours, dict) and isinstance(theirs, dict):
        keys = ours | theirs
        values = {k: three_way(base.get(k), ours.get(k), theirs.get(k), settle) for k in keys}
        return {key: value for key, value in values.items() if value is not None}
    if not (isinstance(ours, Struct) and type(base) is type(ours) is type(theirs)):
        return settle(ours, theirs)
    fields: dict[str, Any] = {}
    for field in ruled_fields(type(ours)).values():
        was, our, their = map(field.value, (base, ours, theirs))
        fields |= field.spread(three_way(was, our, their, settle))
    return replace(ours, **fields)


class StaleError(Exception):
    """An edit took away what the changes rest on, so they must be worked out again."""


def rebased(changes: Changes, base: Library | Changes, library: Library, settle: Settle) -> Changes:
    """`base` holds the values that the changes started from. A record deleted since stays so."""
    result = Changes()
    for name, changed in changes.tables():
        old: Table = getattr(base, name)
        new: Table = getattr(library, name)
        fitted: Table = getattr(result, name)
        for key, value in changed.items():
            was, now = old.get(key), new.get(key)
            if was is now:
                fitted[key] = value
            elif now is not None or was is None:
                fitted[key] = three_way(was, now, value, settle)
    return result


def rebased_result(changes: Changes, base: Library, library: Library) -> Changes:
    """A job's result with the edits that were made while it ran. Raises StaleError on a clash."""
    edits = library.changes_from(base)
    if changes.folders or changes.entries or changes.cards:
        _require(BANNED_WORDS.key not in edits.settings)
    _require(not (changes.pieces and (edits.pieces or edits.collages)))
    result = rebased(changes, base, library, lambda _ours, _theirs: _require(False))
    if edits.folders or edits.entries:
        _check_groups(result, library)
    _make_room(result, edits, base)
    return result


def as_previewed(changes: Changes, base: Library, library: Library) -> Changes:
    """For a result that the person has seen, and that so cannot just be worked out again."""
    try:
        return rebased_result(changes, base, library)
    except StaleError:
        raise RefusalError(CHANGED) from None


def _require(holds: bool) -> None:
    if not holds:
        raise StaleError


def _check_groups(result: Changes, library: Library) -> None:
    """Every entry's group exists, every group hangs from the top, and no new name is taken."""
    draft = library.copy()
    draft.apply(result)
    reached = Tree(draft).paths.keys()
    _require(reached == draft.groups.keys() | {TOP, UNSORTED})
    held = (
        entry for entry in draft.entries.values() if not entry.item or entry.item in draft.items
    )
    _require(all(entry.group in reached for entry in held))
    _require(_repeated_names(draft) <= _repeated_names(library))


def _repeated_names(library: Library) -> int:
    places = {(group.above, group.name.casefold()) for group in library.groups.values()}
    return len(library.groups) - len(places)


def _make_room(result: Changes, edits: Changes, base: Library) -> None:
    """A new item's card gives way to one that the person put there, and is placed again later."""
    placed = {key: card for key, card in edits.cards.items() if card and key not in result.cards}
    _require(len(placed) <= MOST_CARDS_COMPARED or not result.cards)
    for key, card in result.cards.items():
        if card and any(overlap(card, other) for other in placed.values()):
            _require(key not in base.cards)
            result.cards[key] = None
