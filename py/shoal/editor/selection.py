"""What is selected: some items or cards, or one group."""

from collections.abc import Iterable

from shoal.editor.signal import Signal


class Selection:
    def __init__(self) -> None:
        self.keys: frozenset[str] = frozenset()
        self.group: str | None = None  # may be UNSORTED
        self.changed: Signal[None] = Signal()

    @property
    def only(self) -> str | None:
        return next(iter(self.keys)) if len(self.keys) == 1 else None

    def select(self, keys: Iterable[str] = (), group: str | None = None) -> None:
        chosen = frozenset(keys)
        if (chosen, group) != (self.keys, self.group):
            self.keys, self.group = chosen, group
            self.changed.send(None)

    def toggle(self, key: str) -> None:
        self.select(self.keys ^ {key})
