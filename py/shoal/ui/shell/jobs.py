"""Runs the page's work one job at a time, and keeps `<body data-state>` true."""

import asyncio
import traceback
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from inspect import isawaitable
from typing import TypeVar

import js
from msgspec import Struct, field

from shoal.browser.database import StorageError
from shoal.browser.dom import el, find, on
from shoal.browser.worker_client import WorkerClient
from shoal.model.errors import RefusalError
from shoal.ui.shell.notices import notify

Work = Callable[[], object]  # may return something to await
Outcome = TypeVar("Outcome")


class _Queued(Struct):
    label: str
    work: Work
    is_cancellable: bool
    done: "asyncio.Future[bool]" = field(default_factory=asyncio.Future)


class Jobs:
    """Jobs take turns. Edits do not, so the library may change at any await of a job."""

    def __init__(self, worker: WorkerClient) -> None:
        self.before_ready: list[Callable[[], Awaitable[object]]] = []
        self._worker = worker
        self._queue: deque[_Queued] = deque()
        self._is_idle = True
        self._runner: asyncio.Future[None] | None = None
        self._cancellable: asyncio.Future[bool] | None = None
        self._running: _Queued | None = None
        self._bar = find("#progress")
        worker.on_progress = self.show_progress
        on(find("#cancel"), "click", lambda _: self.cancel())

    def run(self, label: str, work: Work, *, cancellable: bool = False) -> "asyncio.Future[bool]":
        """The result says whether it succeeded. A job must not wait for another job.

        With no label it shows no progress bar. Cancel replaces the worker, so a cancellable job
        changes the library only after its last await.
        """
        self._add(job := _Queued(label, work, cancellable), asyncio.ensure_future)
        return job.done

    def run_soonest(self, label: str, work: Work) -> None:
        """As `run`, but if no job is running it starts before this returns.

        After a key the browser paints a frame before it runs anything else.
        """
        self._add(_Queued(label, work, False), _start_now)

    def run_first(self, work: Work) -> None:
        """Ahead of every job that has not started."""
        self.run("", work)
        self._queue.rotate()

    def now(self, work: Callable[[], object]) -> "asyncio.Future[bool]":
        """Do something that needs no waiting, at once, whatever job is running."""
        done: asyncio.Future[bool] = asyncio.Future()
        with reporting():
            work()
            done.set_result(True)
        if not done.done():
            done.set_result(False)
        self.run("", lambda: None)  # the page is busy until it is drawn and saved
        return done

    @property
    def is_changing(self) -> bool:
        """Whether work that the person asked for, such as an import, is not yet in the library."""
        return any(job and job.is_cancellable for job in (self._running, *self._queue))

    def cancel(self) -> None:
        if self._cancellable and self._cancellable.cancel():
            self._worker.restart()
            notify("Cancelled. Nothing was changed.")

    def show_progress(self, label: str, fraction: float) -> None:
        self._bar.querySelector("span").textContent = label
        self._bar.querySelector("progress").value = fraction

    def _add(
        self, job: _Queued, start: Callable[[Coroutine[None, None, None]], "asyncio.Future[None]"]
    ) -> None:
        self._queue.append(job)
        if self._is_idle:
            self._is_idle = False
            if js.document.body.dataset.state == "ready":
                js.document.body.dataset.state = "busy"
            self._runner = start(self._run_all())

    async def _run_all(self) -> None:
        while self._queue:
            await self._run_one(self._queue.popleft())
            if not self._queue:
                for settle in self.before_ready:
                    await attempt(settle)
        self._bar.hidden = True
        self._is_idle = True
        js.document.body.dataset.state = "ready"

    async def _run_one(self, job: _Queued) -> None:
        self._bar.hidden = not job.label
        find("#cancel").hidden = not job.is_cancellable
        self.show_progress(job.label, 0)
        self._running, self._cancellable = job, None
        task = _start_now(attempt(job.work))
        self._cancellable = task if job.is_cancellable else None
        await asyncio.wait([task])
        self._running = None
        if not job.done.cancelled():
            job.done.set_result(not task.cancelled() and task.result())


def _start_now(work: Coroutine[None, None, Outcome]) -> "asyncio.Future[Outcome]":
    loop = asyncio.get_running_loop()
    return asyncio.Task(work, loop=loop, eager_start=True)  # type: ignore[call-arg]


async def attempt(work: Work) -> bool:
    """Do something, and say whether it succeeded."""
    with reporting():
        if isawaitable(result := work()):
            await result
        return True
    return False


@contextmanager
def reporting() -> Iterator[None]:
    """Tell the person of a failure, and go on."""
    try:
        yield
    except RefusalError as refusal:
        notify(str(refusal), is_error=True)
    except StorageError as error:
        notify(f"Shoal could not use its storage: {error}.", is_error=True)
    except Exception:
        js.console.error(trace := traceback.format_exc())
        details = el("details", el("summary", "Details"), el("pre", trace, tabindex=0))
        notify("Shoal met a fault of its own and could not finish that.", details, is_error=True)


_background: set["asyncio.Future[bool]"] = set()


def spawn(work: Work) -> None:
    """For what waits on the person or the network, and so must not hold up the queue."""
    task = asyncio.ensure_future(attempt(work))
    _background.add(task)
    task.add_done_callback(_background.discard)
