"""Has the worker index the library while the person looks at it, and store that index."""

import asyncio

from shoal.browser.derived import drop_derived
from shoal.editor.edits import Edits
from shoal.editor.store import Diff
from shoal.protocol.jobs.index import WARM_UP
from shoal.ui.shell.failures import spawn
from shoal.ui.storage.stored_library import StoredLibrary

MANY_ITEMS = 100  # fewer are read again in a moment
PAUSE = 0.3  # seconds after an import, in which the page has better things to do


class Warming:
    def __init__(self, edits: Edits, stored: StoredLibrary) -> None:
        self._store, self._worker, self._stored = edits.store, edits.worker, stored
        self._is_due = False
        stored.opened.listen(lambda _: self._on_opened())
        edits.store.changed.listen(self._on_diff)
        edits.jobs.before_ready.append(self._on_idle)

    async def _warm_up(self) -> None:
        await self._worker.call_afresh(WARM_UP, self._may_store)

    def _may_store(self) -> bool:
        return self._stored.is_read and not self._store.read_only

    def _on_opened(self) -> None:
        if not self._store.library.items:
            self._forget()
        if not self._stored.in_sample:
            spawn(self._warm_up)

    def _on_diff(self, diff: Diff) -> None:
        if diff.origin != "load":
            self._is_due |= len(diff.after.items) >= MANY_ITEMS
            if any(gone and not gone.item for gone in diff.after.removed.values()):
                self._forget()

    def _forget(self) -> None:
        """The stored index must not keep the words of what is gone for good."""
        if self._may_store():
            spawn(lambda: drop_derived(self._stored.own))

    async def _on_idle(self) -> None:
        async def after_a_pause() -> None:
            await asyncio.sleep(PAUSE)
            await self._warm_up()

        if self._is_due:
            self._is_due = False
            spawn(after_a_pause)
