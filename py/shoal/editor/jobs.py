"""Runs the page's work one job at a time."""

import asyncio
import sys
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from inspect import isawaitable
from typing import TypeVar

from msgspec import Struct, field

from shoal.editor.signal import Signal

Work = Callable[[], object]  # may return something to await
Outcome = TypeVar("Outcome")


class QueuedJob(Struct):
    label: str
    work: Work
    is_cancellable: bool
    stop: Callable[[], object] | None = None
    done: "asyncio.Future[bool]" = field(default_factory=asyncio.Future)


class Jobs:
    """Jobs take turns. Edits do not, so the library may change at any await of a job."""

    def __init__(self) -> None:
        self.before_ready: list[Callable[[], Awaitable[object]]] = []
        self.is_idle = True
        self.busy: Signal[bool] = Signal()
        self.started: Signal[QueuedJob] = Signal()
        self.progressed: Signal[tuple[str, float]] = Signal()
        self.failed: Signal[Exception] = Signal()
        self.cancelled: Signal[None] = Signal()
        self._queue: deque[QueuedJob] = deque()
        self._runner: asyncio.Future[None] | None = None
        self._cancellable: asyncio.Future[bool] | None = None
        self._running: QueuedJob | None = None

    def run(
        self,
        label: str,
        work: Work,
        *,
        cancellable: bool = False,
        stop: Callable[[], object] | None = None,
    ) -> "asyncio.Future[bool]":
        """The result says whether it succeeded. A job must not wait for another job.

        With no label it shows no progress bar. Cancel ends a job at any await, so a cancellable
        one changes the library only after its last. `stop` asks a job to end by itself instead.
        """
        self._add(job := QueuedJob(label, work, cancellable, stop), asyncio.ensure_future)
        return job.done

    def run_soonest(self, label: str, work: Work) -> None:
        """As `run`, but if no job is running it starts before this returns.

        After a key the browser paints a frame before it runs anything else.
        """
        self._add(QueuedJob(label, work, False), _start_now)

    def run_first(self, work: Work) -> None:
        """Ahead of every job that has not started."""
        self.run("", work)
        self._queue.rotate()

    def now(self, work: Callable[[], Outcome]) -> Outcome | None:
        """Do something that needs no waiting, at once, whatever job is running."""
        try:
            return work()
        except Exception as error:
            self.failed.send(error)
            return None
        finally:
            self.run("", lambda: None)  # the page is busy until it is drawn and saved

    @property
    def is_changing(self) -> bool:
        """Whether work that the person asked for, such as an import, is not yet in the library."""
        return any(
            job and (job.is_cancellable or job.stop) for job in (self._running, *self._queue)
        )

    def cancel(self) -> None:
        if self._running and self._running.stop:
            self._running.stop()
        elif self._cancellable and self._cancellable.cancel():
            self.cancelled.send(None)

    def show_progress(self, label: str, fraction: float) -> None:
        self.progressed.send((label, fraction))

    def _add(
        self, job: QueuedJob, start: Callable[[Coroutine[None, None, None]], "asyncio.Future[None]"]
    ) -> None:
        self._queue.append(job)
        if self.is_idle:
            self.is_idle = False
            self.busy.send(True)
            self._runner = start(self._run_all())

    async def _run_all(self) -> None:
        while self._queue:
            await self._run_one(self._queue.popleft())
            if not self._queue:
                for settle in self.before_ready:
                    await attempt(settle, self.failed.send)
        self.is_idle = True
        self.busy.send(False)

    async def _run_one(self, job: QueuedJob) -> None:
        self.started.send(job)
        self._running, self._cancellable = job, None
        task = _start_now(attempt(job.work, self.failed.send))
        self._cancellable = task if job.is_cancellable else None
        await asyncio.wait([task])
        self._running = None
        if not job.done.cancelled():
            job.done.set_result(not task.cancelled() and task.result())


def _start_now(work: Coroutine[None, None, Outcome]) -> "asyncio.Future[Outcome]":
    if sys.version_info >= (3, 12):  # the page's Python is, and the host's need not be
        return asyncio.Task(work, loop=asyncio.get_running_loop(), eager_start=True)
    return asyncio.ensure_future(work)


async def attempt(work: Work, on_failure: Callable[[Exception], object]) -> bool:
    """Do something, and say whether it succeeded."""
    try:
        if isawaitable(result := work()):
            await result
    except Exception as error:
        on_failure(error)
        return False
    return True
