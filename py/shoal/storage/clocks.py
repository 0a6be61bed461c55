"""Noting when each field was changed, so that of two copies of a library the later change wins."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from msgspec import Struct

from shoal.model.library import Changes, Library, Table
from shoal.model.rules import Clock, RuledField, last_change, ruled_fields

TIMED_TABLES = "items", "folders", "entries", "cards", "feeds", "collages", "settings"
WHOLE = ""  # in place of a field: the record came or went, or it is a plain value
RESTORED = "backups/last"  # the key that marks a backup's changes, which bring their own clocks
VISITS_KEPT = 6  # in a clock; beyond them, two changes count as made in ignorance of each other


class Timekeeper:
    """For one step of one visit."""

    def __init__(self, library: Library, visit: str, now: int) -> None:
        """The step has been made in the library. `now` is in milliseconds."""
        self._library, self._visit, self._now = library, visit, now
        self._first = {visit: now}  # shared, since most fields have no earlier change

    def clocks(self, undo: Changes, *, is_undoing: bool = False) -> Changes:
        """A record needs no clock until it changes, so an import adds none."""
        library, changes = self._library, Changes()
        for name in TIMED_TABLES:
            table: Table = getattr(library, name)
            for key, old in getattr(undo, name).items():
                if old is None and not library.clocks:
                    continue
                known, new = library.clocks.get(path := f"{name}/{key}", {}), table.get(key)
                if new is None and not self._is_missed(name, old, known, is_undoing):
                    changes.clocks |= {path: None} if known and old else {}
                elif fields := [*self._changed(name, key, old, new, known)]:
                    ticks = {field: self.tick(known.get(field)) for field in fields}
                    changes.clocks[path] = known | ticks
        pieces = (library.pieces.get(key) or old for key, old in undo.pieces.items())
        for path in {f"pieces/{piece.collage}" for piece in pieces if piece}:
            changes.clocks[path] = {WHOLE: self.tick(library.clocks.get(path, {}).get(WHOLE))}
        return changes

    def tick(self, clock: Clock | None) -> Clock:
        """Later than all that it has, whatever this device's time is."""
        if not clock:
            return self._first
        return recent(clock | {self._visit: max(self._now, last_change(clock) + 1)})

    def _is_missed(self, name: str, old: Any, known: dict[str, Clock], is_undoing: bool) -> bool:
        """Whether another copy must learn that the record is gone.

        Not of an expired story, of what merely follows its item, or of an undone import.
        """
        library = self._library
        if old is None or name == "cards":
            return False
        if name == "items":
            return old.id in library.removed
        if name == "entries" and old.item and old.item not in library.items:
            return False
        return not is_undoing or WHOLE in known

    def _changed(
        self, name: str, key: str, old: Any, new: Any, known: dict[str, Clock]
    ) -> Iterator[str]:
        if old is not None and isinstance(new, Struct):
            yield from (f.name for f in timed_fields(type(new)) if f.value(old) != f.value(new))
        elif old != new and (old is not None or known or name == "settings"):
            yield WHOLE
            if isinstance(new, Struct) and name != "items":  # it may have come back otherwise
                yield from (field.name for field in timed_fields(type(new)))


def recent(clock: Clock) -> Clock:
    return dict(sorted(clock.items(), key=lambda pair: pair[::-1])[-VISITS_KEPT:])


@cache
def timed_fields(kind: type) -> list[RuledField]:
    return [field for field in ruled_fields(kind).values() if field.rule.is_timed]
