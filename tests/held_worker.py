"""The page's edits and jobs without a browser, and a worker that answers only when released."""

import asyncio
from functools import wraps

from local_host import LocalHost
from shoal.editor.edits import Edits
from shoal.editor.jobs import Jobs
from shoal.editor.worker import Worker
from shoal.engine.cache import Cache
from shoal.engine.dispatch import register_handlers
from shoal.engine.handlers import HANDLERS
from shoal.engine.session import Session
from shoal.protocol.envelope import RestartedError
from small_library import small_store

TURNS = 50  # of the event loop, which is more than any chain of waits here takes


class HeldWorker:
    """The engine's own handlers answer, from the library as it was when they were called."""

    def __init__(self, library):
        self.waiting, self.restarts = [], 0
        self._library, self._cache = library, Cache()

    def mirror(self, changes):
        """Each call copies the library instead."""

    async def started(self):
        """It always has."""

    async def send(self, job, request, files):
        session = Session(LocalHost(files), self._library.copy(), self._cache)
        self.waiting.append(call := (job, session, request, asyncio.Future()))
        return await call[-1]

    def restart(self):
        self.restarts += 1
        for *_, answer in self.waiting:
            if not answer.done():
                answer.set_exception(RestartedError())
        self.waiting.clear()

    async def release(self, handler=None):
        """Answer the oldest call, and let all that follows from it happen."""
        await settle()
        job, session, request, answer = self.waiting.pop(0)
        register_handlers(job.feature)
        try:
            answer.set_result(
                await (handler or HANDLERS[job.feature, job.name][1])(session, request)
            )
        except Exception as error:
            answer.set_exception(error)
        await settle()

    async def release_all(self):
        await settle()
        while self.waiting:
            await self.release()


async def settle():
    for _ in range(TURNS):
        await asyncio.sleep(0)


def with_edits(test):
    """Runs `test(edits, worker, failures)` on the small library. It must take out each failure."""

    async def run():
        (store, history), jobs, failures = small_store(), Jobs(), []
        worker = HeldWorker(store.library)
        jobs.failed.listen(failures.append)
        await test(Edits(store, history, jobs, Worker(store, worker)), worker, failures)
        await settle()
        assert (failures, jobs.is_idle) == ([], True)

    plain = wraps(test)(lambda: asyncio.run(run()))
    del plain.__wrapped__  # or pytest would look for fixtures
    return plain
