"""Calls the worker, and fits its results to the edits that were made meanwhile."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Protocol, cast

from shoal.editor.rebase import StaleError, rebased, rebased_result
from shoal.editor.store import Diff, Store
from shoal.model.library import TABLES, Changes
from shoal.protocol.envelope import RestartedError
from shoal.protocol.job import Job, Request, Result
from shoal.protocol.mirror import changes_in


class Transport(Protocol):
    """The way to the worker. A wait raises RestartedError if `restart` cuts it short."""

    def mirror(self, changes: Changes) -> None:
        """Have the worker's copy of the library take these before its next job."""

    async def started(self) -> None:
        """Until the worker can be sent a job."""

    async def send(
        self, job: Job[Request, Result], request: Request, files: Sequence[object]
    ) -> Result:
        """The job sees the library as it is at this call."""

    def restart(self) -> None:
        """Replace the worker, whatever it is doing."""


class Worker:
    def __init__(self, store: Store, transport: Transport) -> None:
        self._library, self._transport = store.library, transport
        self._turn = asyncio.Lock()  # news must reach the worker in order, and while it is fresh
        self._revision = self._fetches = 0
        self._has_abandoned = False  # a job that nobody waits for may be running
        store.changed.listen(self._on_diff)

    async def call(
        self, job: Job[Request, Result], request: Request, files: Sequence[object] = ()
    ) -> Result:
        """Changes in the result fit the library as it is now. Commit them before any await."""
        if job.only_fetches:
            return await self._fetch(job, request)
        if not isinstance(request, Changes):
            return await self.call_afresh(job, lambda: request, files)
        base = self._library.copy()
        fitted = partial(rebased, request, base, self._library, lambda edited, _: edited)
        return await self.call_afresh(job, cast("Callable[[], Request]", fitted), files)

    async def call_afresh(
        self, job: Job[Request, Result], ask: Callable[[], Request], files: Sequence[object] = ()
    ) -> Result:
        """As `call`. The request is made anew whenever an edit means that the job is redone."""
        async with self._turn:
            while True:
                with suppress(StaleError, RestartedError):
                    return await self._try(job, ask, files)

    async def idle(self) -> None:
        """Until the calls that are waiting now have been answered."""
        async with self._turn:
            pass

    def abandon(self) -> None:
        """Be rid of a cancelled job. A call that is still wanted is made again, to a new worker.

        What a running fetch has gathered is only in this worker, which stays until that is out.
        """
        self._has_abandoned = self._fetches > 0
        if not self._fetches:
            self._transport.restart()

    def _on_diff(self, diff: Diff) -> None:
        self._revision += 1
        self._transport.mirror(diff.after)

    async def _fetch(self, job: Job[Request, Result], request: Request) -> Result:
        self._fetches += 1
        try:
            while True:
                with suppress(RestartedError):
                    await self._transport.started()
                    return await self._transport.send(job, request, ())
        finally:
            self._fetches -= 1
            if self._has_abandoned:
                self.abandon()

    async def _try(
        self, job: Job[Request, Result], ask: Callable[[], Request], files: Sequence[object]
    ) -> Result:
        await self._transport.started()
        request, base, revision = ask(), self._library.copy(), self._revision
        result = await self._transport.send(job, request, files)
        self._has_abandoned = False  # the worker takes its jobs in order
        if revision != self._revision and (changes := changes_in(result)):
            fitted = rebased_result(changes, base, self._library)
            for table in TABLES:
                setattr(changes, table, getattr(fitted, table))
        return result
