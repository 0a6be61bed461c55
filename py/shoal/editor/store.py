"""Holds the library. Every change is a diff, which undo, saving and repainting listen to."""

from collections import deque
from typing import Literal

from msgspec import Struct

from shoal.editor.consistency import loose_ends
from shoal.editor.signal import Signal
from shoal.model.errors import RefusalError
from shoal.model.library import Changes, Library
from shoal.model.tree import Tree
from shoal.model.well_formed import well_formed

# Only the person's changes can be undone. All but a load are saved.
Origin = Literal["person", "agent", "history", "load"]


class Diff(Struct, frozen=True, eq=False):
    before: Changes
    after: Changes
    origin: Origin
    label: str

    def extend(self, later: "Diff") -> None:
        """Take in a change that finishes this one, so that one undo takes back both."""
        earliest = Changes()
        earliest.update(later.before)
        earliest.update(self.before)
        self.before.update(earliest)
        self.after.update(later.after)


class Store:
    def __init__(self) -> None:
        self.library = Library()  # changed in place, so it and its tables may be held on to
        self.changed: Signal[Diff] = Signal()
        self.read_only = ""  # the reason, while nothing may change
        self._tree: Tree | None = None
        self._unsent: deque[Diff] = deque()

    @property
    def tree(self) -> Tree:
        if self._tree is None:
            self._tree = Tree(self.library)
        return self._tree

    def check_writable(self) -> None:
        if self.read_only:
            raise RefusalError(self.read_only)

    def commit(
        self,
        changes: Changes,
        label: str = "",
        origin: Origin = "person",
        *,
        is_decoded: bool = False,
    ) -> Diff | None:
        """Changes that were decoded from JSON or MessagePack are known to be well formed."""
        if not changes:
            return None
        if origin != "load":
            self.check_writable()
        if not is_decoded:
            changes = well_formed(changes)
        after = Changes()
        after.update(changes)
        undo = self.library.apply(changes)
        tidying = loose_ends(self.library, undo)
        before = self.library.apply(tidying)
        before.update(undo)
        after.update(tidying)
        if after.groups or after.filings:
            self._tree = None
        diff = Diff(before, after, origin, label)
        self._send(diff)
        return diff

    def load(self, library: Library) -> None:
        self.commit(library.changes_from(self.library), origin="load", is_decoded=True)

    def _send(self, diff: Diff) -> None:
        """A listener may commit. Its diff waits, so that every listener hears them in order."""
        self._unsent.append(diff)
        if len(self._unsent) == 1:
            self._send_waiting()

    def _send_waiting(self) -> None:
        try:
            self.changed.send(self._unsent[0])
        finally:
            self._unsent.popleft()
            if self._unsent:
                self._send_waiting()
