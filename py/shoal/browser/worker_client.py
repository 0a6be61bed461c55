"""Carries calls to the worker, with the news for its mirror, and replaces it when need be."""

import asyncio
from collections.abc import Callable, Sequence

import js
from msgspec import msgpack
from pyodide.ffi import JsException

from shoal.browser import site
from shoal.browser.dom import on
from shoal.browser.ffi import Js, as_js, breathe
from shoal.browser.launcher import start_worker
from shoal.browser.locks import when_free
from shoal.model.errors import RefusalError
from shoal.model.library import Changes, Library
from shoal.model.record import well_formed
from shoal.protocol.envelope import Call, Reply, RestartedError, result_in
from shoal.protocol.job import Job, Request, Result
from shoal.protocol.mirror import News, Outbox

STOPPED = "The background worker stopped, perhaps for lack of memory. Nothing was changed."
NO_NEWS = News(False, Changes())


class WorkerCrashError(Exception):
    """A fault in Shoal. The message is the worker's traceback."""


class _Process:
    """One life of the worker."""

    def __init__(self, client: "WorkerClient") -> None:
        self.is_restarted = False  # rather than dead
        self.outbox = Outbox(client.library)
        self.name: str = f"shoal-worker-{js.crypto.randomUUID()}"
        exports, self._terminate = start_worker()
        self.exports = asyncio.ensure_future(exports)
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
            self._terminate()


class WorkerClient:
    def __init__(self, library: Library, on_progress: Callable[[str, float], object]) -> None:
        self.database = site.STORAGE_NAME
        self.on_progress = on_progress
        self.library = library
        self._process = _Process(self)

    def mirror(self, changes: Changes) -> None:
        self._process.outbox.add(changes)

    async def started(self) -> None:
        await self._outlive(self._process, self._process.exports)

    async def send(
        self, job: Job[Request, Result], request: Request, files: Sequence[Js]
    ) -> Result:
        process = self._process
        news = NO_NEWS if job.only_fetches else process.outbox.take()
        encoded = msgpack.encode(well_formed(request))
        call = Call(job.feature, job.name, encoded, news, self.database, process.name)
        answer = process.exports.result().call(as_js(msgpack.encode(call)), as_js(list(files)))
        reply = msgpack.decode((await self._outlive(process, answer)).to_bytes(), type=Reply)
        if reply.crash:
            raise WorkerCrashError(reply.crash)
        if reply.refusal:
            raise RefusalError(reply.refusal)
        result = await result_in(reply, job.result, breathe)
        process.outbox.note_result(result)
        return result

    async def _outlive(self, process: _Process, pending: "asyncio.Future[Js]") -> Js:
        if not pending.done():  # even a wait for nothing lets the browser paint a frame first
            await asyncio.wait([pending, process.ended], return_when=asyncio.FIRST_COMPLETED)
        if process.is_restarted:
            raise RestartedError
        if not pending.done():
            raise RefusalError(STOPPED)
        try:
            return pending.result()
        except JsException as error:
            self.replace(process)
            raise RefusalError(STOPPED) from error

    def restart(self) -> None:
        """Running Python cannot be interrupted, so this is the only way to end a job early."""
        self._process.is_restarted = True
        self.replace(self._process)

    def replace(self, process: _Process) -> None:
        if process is self._process:
            process.end()
            self._process = _Process(self)
