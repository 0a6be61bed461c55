"""What is selected: some items or cards, or one group."""

from collections.abc import Iterable

from shoal.editor.signal import Signal
from shoal.editor.store import Diff, Store
from shoal.model.folders import UNSORTED, Entry


class Selection:
    def __init__(self) -> None:
        self.keys: frozenset[str] = frozenset()
        self.entries: frozenset[str] = frozenset()  # where the items were chosen by their entries
        self.group: str | None = None  # may be UNSORTED
        self.changed: Signal[None] = Signal()

    @property
    def only(self) -> str | None:
        return next(iter(self.keys)) if len(self.keys) == 1 else None

    def select(
        self, keys: Iterable[str] = (), group: str | None = None, entries: Iterable[str] = ()
    ) -> None:
        chosen = frozenset(keys), group, frozenset(entries)
        if chosen != (self.keys, self.group, self.entries):
            self.keys, self.group, self.entries = chosen
            self.changed.send(None)

    def select_entries(self, entries: Iterable[Entry]) -> None:
        chosen = {entry.id: entry.item for entry in entries if entry.item}
        self.select(chosen.values(), None, chosen)

    def has(self, key: str, entry_id: str) -> bool:
        """Of an item that was not chosen by an entry, all entries count."""
        return entry_id in self.entries if self.entries else key in self.keys

    def toggle(self, key: str) -> None:
        self.select(self.keys ^ {key})


def library_selection(store: Store) -> Selection:
    """The one that all views share. Items and groups leave it when they leave the library."""
    selection, library = Selection(), store.library

    def prune(diff: Diff) -> None:
        if diff.after.items or diff.after.folders or diff.after.entries:
            lives = selection.group == UNSORTED or selection.group in library.groups
            entries = [library.entries[key] for key in selection.entries if key in library.entries]
            keys = {entry.item for entry in entries} if selection.entries else selection.keys
            group = selection.group if lives else None
            selection.select(keys & library.items.keys(), group, (entry.id for entry in entries))

    store.changed.listen(prune)
    return selection
