"""Asking the tab that writes to finish its work before the lock is taken from it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import js
from msgspec import json

from shoal.browser.dom import on
from shoal.browser.ffi import Js
from shoal.browser.locks import is_taken
from shoal.editor.work_in_hand import Readiness, WorkInHand
from shoal.ui.storage.writing_lock import WritingLock

PATIENCE = 2  # seconds for an answer, after which the other tab may be frozen
PAUSE = 0.2  # seconds between two questions
FINISHING = "Waiting for the other tab to finish its work."
SILENT = "The other tab does not answer. Switching to it may wake it."


class Handover:
    """The asking tab repeats its question, since the other's timers are slowed while unseen."""

    def __init__(self, lock: WritingLock, in_hand: WorkInHand) -> None:
        self._lock, self._in_hand = lock, in_hand
        self._answer: asyncio.Future[Readiness] = asyncio.Future()
        self._channel = js.BroadcastChannel.new(f"{lock.name}:handover")
        on(self._channel, "message", self._on_message)

    async def ask(self, on_wait: Callable[[str], object]) -> str:
        """Until the lock may be taken or is this tab's. Otherwise it returns the obstacle."""
        waiting_for = ""
        while await is_taken(self._lock.name) and not self._lock.is_held:
            answer = await self._ask_once()
            if self._lock.is_held:
                break
            if answer and (answer.is_ready or answer.obstacle):
                return answer.obstacle
            if (state := FINISHING if answer else SILENT) != waiting_for:
                on_wait(waiting_for := state)
            await asyncio.sleep(PAUSE)
        return ""

    async def _ask_once(self) -> Readiness | None:
        self._answer = asyncio.Future()
        self._channel.postMessage("")
        with suppress(TimeoutError):
            return await asyncio.wait_for(self._answer, PATIENCE)
        return None

    def _on_message(self, event: Js) -> None:
        if event.data and not self._answer.done():
            self._answer.set_result(json.decode(event.data, type=Readiness))
        elif not event.data and self._lock.is_held:
            self._channel.postMessage(json.encode(self._in_hand.wrap_up()).decode())
