"""Holds the library. Every change is a diff, which undo, saving and repainting listen to."""

from collections import deque
from os import urandom
from time import time
from typing import Literal

from msgspec import Struct

from shoal.editor.consistency import loose_ends
from shoal.editor.signal import Signal
from shoal.model.errors import RefusalError
from shoal.model.library import Changes, Library
from shoal.model.record import well_formed
from shoal.storage.clocks import Timekeeper
from shoal.tree.groups import Tree
from shoal.tree.snapshots import forget_exports_of
from shoal.tree.versions import version_before

# Only the person's changes can be undone. All but a load are saved.
Origin = Literal["person", "agent", "browser", "history", "load"]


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
        self.clock = time
        self._visit = urandom(4).hex()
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
        if origin != "load":
            self.library.apply(memories := self._memories(before, label, origin))
            after.update(memories)
        if after.folders or after.entries:
            self._tree = None
        diff = Diff(before, after, origin, label)
        self._send(diff)
        return diff

    def load(self, library: Library) -> None:
        self.commit(library.changes_from(self.library), origin="load", is_decoded=True)

    def _memories(self, undo: Changes, label: str, origin: Origin) -> Changes:
        """When the step was made, and the tree before it. Undo takes back neither."""
        library, now = self.library, self.clock()
        changes = Changes()
        if origin in ("person", "browser"):
            changes = version_before(library, undo, label, int(now))
        elif origin == "history":
            changes = forget_exports_of(library, undo)
        if not undo.clocks:  # as a backup's changes have
            keeper = Timekeeper(library, self._visit, int(1000 * now))
            changes.update(keeper.clocks(undo, is_undoing=origin == "history"))
        return changes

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
