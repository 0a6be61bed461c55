"""Holds the library. Every change is a diff, which undo, saving and repainting listen to."""

from dataclasses import dataclass
from typing import Literal

from shoal.editor.consistency import loose_ends
from shoal.editor.signal import Signal
from shoal.model.errors import RefusalError
from shoal.model.library import Changes, Library
from shoal.model.tree import Tree

# Only the person's changes can be undone. All but a load are saved.
Origin = Literal["person", "agent", "history", "load"]


@dataclass(frozen=True)
class Diff:
    before: Changes
    after: Changes
    origin: Origin
    label: str


class Store:
    def __init__(self) -> None:
        self.library = Library()  # changed in place, so it and its tables may be held on to
        self.changed: Signal[Diff] = Signal()
        self.read_only = ""  # the reason, while nothing may change
        self._tree: Tree | None = None

    @property
    def tree(self) -> Tree:
        if self._tree is None:
            self._tree = Tree(self.library)
        return self._tree

    def check_writable(self) -> None:
        if self.read_only:
            raise RefusalError(self.read_only)

    def commit(self, changes: Changes, label: str = "", origin: Origin = "person") -> None:
        if not changes:
            return
        if origin != "load":
            self.check_writable()
        after = Changes()
        after.update(changes)
        undo = self.library.apply(changes)
        tidying = loose_ends(self.library, undo)
        before = self.library.apply(tidying)
        before.update(undo)
        after.update(tidying)
        if after.groups or after.filings:
            self._tree = None
        self.changed.send(Diff(before, after, origin, label))

    def load(self, library: Library) -> None:
        self.commit(library.changes_from(self.library), origin="load")
