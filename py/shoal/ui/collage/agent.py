"""Running the agent: a card at a time, at the collage's rate, or all at once."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from time import monotonic

import js

from shoal.browser.ffi import options
from shoal.editor.commands.collages import resized
from shoal.editor.edits import Edits
from shoal.editor.signal import Signal
from shoal.editor.store import Origin
from shoal.language.wording import counted
from shoal.model.library import Changes
from shoal.protocol.job import Job
from shoal.protocol.jobs.collage import AGENT_TIMING, FILL, RECLUSTER, RESIZE, STEP, Progress
from shoal.ui.collage.scene import CollageScene
from shoal.ui.shell.failures import spawn
from shoal.ui.shell.notices import notify

LEAST_PAUSE = 0.03  # seconds between steps, in which the person's own jobs get their turn
FULL = "The board is full. Choose a larger Size or Density, or press Play to swap cards."
NO_MORE = "There is nothing more to add from this collage's source."


class Agent:
    def __init__(
        self, edits: Edits, scene: CollageScene, is_person_busy: Callable[[], bool]
    ) -> None:
        self.changed: Signal[None] = Signal()
        self.waiting: int | None = None  # candidates in the pool, after the last step
        self._edits, self._scene, self._is_person_busy = edits, scene, is_person_busy
        self._run: object | None = None

    @property
    def is_playing(self) -> bool:
        return self._run is not None

    def toggle(self) -> None:
        self._run = run = None if self._run else object()
        self.changed.send(None)
        if run:
            spawn(lambda: self._play(run))

    def pause(self) -> None:
        if self._run:
            self.toggle()

    def step(self) -> "asyncio.Future[bool]":
        """The agent's own steps are saved, but are no steps of Undo."""
        return self._edits.jobs.run("", lambda: self._advance(STEP, "", "agent"))

    def fill(self) -> None:
        async def work() -> None:
            before = self._shown()
            await self._advance(FILL, "Fill", "person")
            if 0 < before == self._shown():
                notify(FULL if self.waiting else NO_MORE, name="collage")

        self._edits.jobs.run("Filling the collage", work, cancellable=True)

    def recluster(self) -> None:
        self._lay_out("Re-cluster", lambda: self._edits.worker.call(RECLUSTER, self._scene.id))

    def resize(self, columns: int, rows: int) -> "asyncio.Future[bool]":
        wanted = partial(resized, self._edits.library, self._scene.id, columns, rows)
        return self._lay_out("Collage size", lambda: self._edits.worker.call_afresh(RESIZE, wanted))

    def _shown(self) -> int:
        return sum(piece.card is not None for piece in self._scene.pieces.values())

    def _lay_out(self, label: str, ask: Callable[[], Awaitable[Changes]]) -> "asyncio.Future[bool]":
        async def work() -> None:
            self._edits.store.check_writable()
            changes = await ask()
            self._edits.store.commit(changes, label)
            if left := sum(bool(piece and not piece.card) for piece in changes.pieces.values()):
                self.waiting = None
                notify(f"{counted(left, 'card')} had no room, and left the board.", name="collage")

        return self._edits.jobs.run("Laying out the collage", work, cancellable=True)

    async def _advance(self, job: Job[str, Progress], label: str, origin: Origin) -> None:
        self._edits.store.check_writable()
        progress = await self._edits.worker.call(job, self._scene.id)
        self.waiting = progress.waiting
        timing = options(end=js.performance.now(), duration=1000 * progress.seconds)
        js.performance.measure(AGENT_TIMING, timing)
        self._edits.store.commit(progress.changes, label, origin)
        self.changed.send(None)

    async def _play(self, run: object) -> None:
        """It carries on with an empty pool, since new entries and pages may join it."""
        while self._run is run:
            started = monotonic()
            if not self._is_person_busy() and not await self.step():
                self.pause()
            await asyncio.sleep(
                max(started + 1 / self._scene.collage.rate - monotonic(), LEAST_PAUSE)
            )
