"""Calls the worker, keeps its mirror of the library up to date, and replaces it when need be."""

import asyncio
from collections.abc import Callable, Sequence
from typing import TypeVar

import js
from msgspec import msgpack
from pyodide.ffi import JsException
from pyscript import workers

from shoal.browser import site
from shoal.browser.dom import el, find, on
from shoal.browser.ffi import Js, as_js
from shoal.browser.locks import when_free
from shoal.model.errors import RefusalError
from shoal.model.library import Changes, Library
from shoal.protocol.envelope import Call, Reply
from shoal.protocol.job import Job
from shoal.protocol.mirror import Outbox

Request = TypeVar("Request")
Result = TypeVar("Result")

STOPPED = "The background worker stopped, perhaps for lack of memory. Nothing was changed."


class WorkerCrashError(Exception):
    """A fault in Shoal. The message is the worker's traceback."""


class _Process:
    """One life of the worker."""

    def __init__(self, script: Js, client: "WorkerClient") -> None:
        self.script = script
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

    async def outlive(self, pending: "asyncio.Future[Js]") -> Js:
        await asyncio.wait([pending, self.ended], return_when=asyncio.FIRST_COMPLETED)
        if not pending.done():
            raise RefusalError(STOPPED)
        return pending.result()


class WorkerClient:
    def __init__(self, library: Library) -> None:
        self.database = site.STORAGE_NAME
        self.on_progress: Callable[[str, float], object] = lambda label, fraction: None
        self.library = library
        self._process = _Process(find("script[worker]"), self)

    def mirror(self, changes: Changes) -> None:
        self._process.outbox.add(changes)

    async def call(
        self, job: Job[Request, Result], request: Request, files: Sequence[Js] = ()
    ) -> Result:
        process = self._process
        try:
            exports = await process.outlive(process.exports)
            encoded, news = msgpack.encode(request), process.outbox.take()
            call = Call(
                job.feature, job.name, encoded, news, self.database, site.DATA, process.name
            )
            answer = exports.call(as_js(msgpack.encode(call)), as_js(list(files)))
            reply = msgpack.decode((await process.outlive(answer)).to_bytes(), type=Reply)
        except JsException as error:
            self.replace(process)
            raise RefusalError(STOPPED) from error
        if reply.crash:
            raise WorkerCrashError(reply.crash)
        if reply.refusal:
            raise RefusalError(reply.refusal)
        result = msgpack.decode(reply.result, type=job.result)
        process.outbox.note_result(result)
        return result

    def restart(self) -> None:
        """Running Python cannot be interrupted, but the worker holds nothing of its own."""
        self.replace(self._process)

    def replace(self, process: _Process) -> None:
        if process is self._process:
            old = process.script
            same = {name: old.getAttribute(name) for name in ("type", "src", "config", "worker")}
            script = el("script", name=process.name, **same)
            process.end()
            find("body").append(script)
            self._process = _Process(script, self)
