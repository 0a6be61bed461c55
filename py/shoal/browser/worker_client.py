"""Calls the worker, keeps its mirror of the library up to date, and replaces it when need be."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar, cast

import js
from msgspec import msgpack
from pyodide.ffi import JsException
from pyscript import workers

from shoal.browser import site
from shoal.browser.dom import el, find, on
from shoal.browser.ffi import Js, as_js, breathe
from shoal.browser.locks import when_free
from shoal.model.errors import RefusalError
from shoal.model.library import TABLES, Changes, Library
from shoal.model.rebase import StaleError, rebased, rebased_result
from shoal.model.well_formed import well_formed
from shoal.protocol.envelope import Call, Reply, result_in
from shoal.protocol.job import Job
from shoal.protocol.mirror import News, Outbox, changes_in

Request = TypeVar("Request")
Result = TypeVar("Result")

STOPPED = "The background worker stopped, perhaps for lack of memory. Nothing was changed."
NO_NEWS = News(False, Changes())


class WorkerCrashError(Exception):
    """A fault in Shoal. The message is the worker's traceback."""


class _RestartedError(Exception):
    """The page replaced the worker on purpose while a call was waiting for it."""


class _Process:
    """One life of the worker."""

    def __init__(self, script: Js, client: "WorkerClient") -> None:
        self.script = script
        self.is_restarted = False  # rather than dead
        self.outbox = Outbox(client.library)
        self.name: str = f"shoal-worker-{js.crypto.randomUUID()}"
        self.exports = asyncio.ensure_future(workers[script.getAttribute("name")])
        self.ended: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._channel = js.BroadcastChannel.new(self.name)

        def on_message(event: Js) -> None:
            if event.data.length:
                client.on_progress(*event.data)
            else:
                when_free(self.name, lambda: client.replace(self))

        on(self._channel, "message", on_message)

    def end(self) -> None:
        if not self.ended.done():
            self.ended.set_result(None)
            self._channel.close()
            if worker := getattr(self.script, "xworker", None):
                worker.terminate()
            self.script.remove()


class WorkerClient:
    def __init__(self, library: Library) -> None:
        self.database = site.STORAGE_NAME
        self.on_progress: Callable[[str, float], object] = lambda label, fraction: None
        self.library = library
        # Only now on a first visit, as it would share the line and the compiler with the page.
        find("body").append(find("#worker").content)
        self._process = _Process(find("script[worker]"), self)
        self._turn = asyncio.Lock()  # news must reach the worker in order, and while it is fresh
        self._revision = 0

    def mirror(self, changes: Changes) -> None:
        self._revision += 1
        self._process.outbox.add(changes)

    async def call(
        self, job: Job[Request, Result], request: Request, files: Sequence[Js] = ()
    ) -> Result:
        """Changes in the result fit the library as it is now. Commit them before any await."""
        if job.only_fetches:
            while True:
                with suppress(_RestartedError):
                    return await self._send(await self._started(), job, request, NO_NEWS, files)
        if not isinstance(request, Changes):
            return await self.call_afresh(job, lambda: request, files)
        base = self.library.copy()
        fitted = partial(rebased, request, base, self.library, lambda edited, _: edited)
        return await self.call_afresh(job, cast("Callable[[], Request]", fitted), files)

    async def call_afresh(
        self, job: Job[Request, Result], ask: Callable[[], Request], files: Sequence[Js] = ()
    ) -> Result:
        """As `call`. The request is made anew whenever an edit means that the job is redone."""
        async with self._turn:
            while True:
                with suppress(StaleError, _RestartedError):
                    return await self._try(job, ask, files)

    async def idle(self) -> None:
        """Until the calls that are waiting now have been answered."""
        async with self._turn:
            pass

    async def _try(
        self, job: Job[Request, Result], ask: Callable[[], Request], files: Sequence[Js]
    ) -> Result:
        process = await self._started()
        request, base, revision = ask(), self.library.copy(), self._revision
        result = await self._send(process, job, request, process.outbox.take(), files)
        process.outbox.note_result(result)
        if revision != self._revision and (changes := changes_in(result)):
            fitted = rebased_result(changes, base, self.library)
            for table in TABLES:
                setattr(changes, table, getattr(fitted, table))
        return result

    async def _started(self) -> _Process:
        process = self._process
        await self._outlive(process, process.exports)
        return process

    async def _send(
        self,
        process: _Process,
        job: Job[Request, Result],
        request: Request,
        news: News,
        files: Sequence[Js],
    ) -> Result:
        encoded = msgpack.encode(well_formed(request))
        call = Call(job.feature, job.name, encoded, news, self.database, process.name)
        answer = process.exports.result().call(as_js(msgpack.encode(call)), as_js(list(files)))
        reply = msgpack.decode((await self._outlive(process, answer)).to_bytes(), type=Reply)
        if reply.crash:
            raise WorkerCrashError(reply.crash)
        if reply.refusal:
            raise RefusalError(reply.refusal)
        return await result_in(reply, job.result, breathe)

    async def _outlive(self, process: _Process, pending: "asyncio.Future[Js]") -> Js:
        if not pending.done():  # even a wait for nothing lets the browser paint a frame first
            await asyncio.wait([pending, process.ended], return_when=asyncio.FIRST_COMPLETED)
        if process.is_restarted:
            raise _RestartedError
        if not pending.done():
            raise RefusalError(STOPPED)
        try:
            return pending.result()
        except JsException as error:
            self.replace(process)
            raise RefusalError(STOPPED) from error

    def restart(self) -> None:
        """Running Python cannot be interrupted, but the worker holds nothing of its own.

        A call that is still wanted is made again, to the new worker.
        """
        self._process.is_restarted = True
        self.replace(self._process)

    def replace(self, process: _Process) -> None:
        if process is self._process:
            old = process.script
            same = {name: old.getAttribute(name) for name in ("type", "src", "config", "worker")}
            script = el("script", name=process.name, **same)
            process.end()
            find("body").append(script)
            self._process = _Process(script, self)
