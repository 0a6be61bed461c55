"""Undo and redo of the person's changes."""

from shoal.editor.rebase import rebased
from shoal.editor.store import Diff, Store


class History:
    """It has no limit: a step holds only the records that it replaced."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.done: list[Diff] = []
        self.undone: list[Diff] = []
        self._reversed_into = self.undone
        store.changed.listen(self._record)

    def undo(self) -> None:
        self._reverse(self.done, self.undone)

    def redo(self) -> None:
        self._reverse(self.undone, self.done)

    def clear(self) -> None:
        self.done.clear()
        self.undone.clear()

    def _reverse(self, source: list[Diff], target: list[Diff]) -> None:
        """Only the fields that the step changed, so what Shoal changed since stays."""
        if source:
            self._store.check_writable()
            step, self._reversed_into = source.pop(), target
            changes = rebased(step.before, step.after, self._store.library, lambda _, old: old)
            self._store.commit(changes, step.label, "history")

    def _record(self, diff: Diff) -> None:
        if diff.origin == "person":
            self.done.append(diff)
            self.undone.clear()
        elif diff.origin == "history":
            self._reversed_into.append(diff)
        elif diff.origin == "load":
            self.clear()
