"""Undo and redo of the person's changes."""

from collections import deque

from shoal.editor.store import Diff, Store

MOST_STEPS = 200


class History:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.done: deque[Diff] = deque(maxlen=MOST_STEPS)
        self.undone: deque[Diff] = deque()
        self._reversed_into = self.undone
        store.changed.listen(self._record)

    def undo(self) -> None:
        self._reverse(self.done, self.undone)

    def redo(self) -> None:
        self._reverse(self.undone, self.done)

    def clear(self) -> None:
        self.done.clear()
        self.undone.clear()

    def _reverse(self, source: deque[Diff], target: deque[Diff]) -> None:
        if source:
            self._store.check_writable()
            diff, self._reversed_into = source.pop(), target
            self._store.commit(diff.before, diff.label, "history")

    def _record(self, diff: Diff) -> None:
        if diff.origin == "person":
            self.done.append(diff)
            self.undone.clear()
        elif diff.origin == "history":
            self._reversed_into.append(diff)
        elif diff.origin == "load":
            self.clear()
