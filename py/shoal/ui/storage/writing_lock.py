"""Only the tab that holds a Web Lock may write. The lock passes on when that tab closes."""

from collections.abc import Callable

import js

from shoal.browser.dom import on
from shoal.browser.locks import hold, hold_within, when_free
from shoal.editor.signal import Signal

LOCK_WAIT = 0.7  # seconds; after a reload the old page may hold the lock a moment longer


class WritingLock:
    def __init__(self, name: str, on_lost: Callable[[], object]) -> None:
        self.is_held = False
        self.freed: Signal[None] = Signal()  # the other tab has closed, and the person is here
        self.name, self._on_lost = name, on_lost
        self._is_free = self._is_watching = False
        on(js.window, "focus", lambda _: self._announce())

    async def take(self) -> bool:
        """If no other tab has it."""
        if not self.is_held:
            self.is_held = await hold_within(self.name, LOCK_WAIT, self._lose)
            self._watch()
        return self.is_held

    async def steal(self) -> None:
        self.is_held = await hold(self.name, self._lose, steal=True)

    def _lose(self) -> None:
        self.is_held = False
        self._on_lost()
        self._watch()

    def _watch(self) -> None:
        if not (self.is_held or self._is_watching):
            self._is_free, self._is_watching = False, True
            when_free(self.name, self._on_free)

    def _on_free(self) -> None:
        self._is_free, self._is_watching = True, False
        self._announce()

    def _announce(self) -> None:
        """A tab in the background leaves the lock, as the other may only be reloading."""
        if self._is_free and not self.is_held and js.document.hasFocus():
            self._is_free = False
            self.freed.send(None)
