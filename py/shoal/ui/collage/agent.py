"""Running the agent: a card at a time, at the collage's rate, or all at once."""

import asyncio
from collections.abc import Callable
from time import monotonic

import js

from shoal.browser.ffi import options
from shoal.editor.signal import Signal
from shoal.protocol.job import Job
from shoal.protocol.jobs.collage import AGENT_TIMING, FILL, RECLUSTER, STEP, Progress
from shoal.ui.app import App
from shoal.ui.cards import gliding
from shoal.ui.collage.scene import CollageScene
from shoal.ui.shell.jobs import spawn

LEAST_PAUSE = 0.03  # seconds between steps, in which the person's own jobs get their turn


class Agent:
    def __init__(self, app: App, scene: CollageScene, is_person_busy: Callable[[], bool]) -> None:
        self.changed: Signal[None] = Signal()
        self.waiting: int | None = None  # candidates in the pool, after the last step
        self._app, self._scene, self._is_person_busy = app, scene, is_person_busy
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
        return self._app.jobs.run("", lambda: self._advance(STEP))

    def fill(self) -> None:
        self._app.jobs.run("Filling the collage", lambda: self._advance(FILL), cancellable=True)

    def recluster(self) -> None:
        app = self._app

        async def work() -> None:
            app.store.commit(await app.worker.call(RECLUSTER, self._scene.id), gliding.RECLUSTER)

        app.jobs.run("Re-clustering", work, cancellable=True)

    async def _advance(self, job: Job[str, Progress]) -> None:
        """The agent's changes are saved, but are no step of Undo."""
        self._app.store.check_writable()
        progress = await self._app.worker.call(job, self._scene.id)
        self.waiting = progress.waiting
        timing = options(end=js.performance.now(), duration=1000 * progress.seconds)
        js.performance.measure(AGENT_TIMING, timing)
        self._app.store.commit(progress.changes, origin="agent")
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
