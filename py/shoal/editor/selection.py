"""What is selected: some items or cards, or one group."""

from collections.abc import Iterable

from shoal.editor.signal import Signal
from shoal.editor.store import Diff, Store
from shoal.model.groups import UNSORTED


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


def library_selection(store: Store) -> Selection:
    """The one that all views share. Items and groups leave it when they leave the library."""
    selection, library = Selection(), store.library

    def prune(diff: Diff) -> None:
        if diff.after.items or diff.after.groups:
            lives = selection.group == UNSORTED or selection.group in library.groups
            keys = [key for key in selection.keys if key in library.items]
            selection.select(keys, selection.group if lives else None)

    store.changed.listen(prune)
    return selection
