"""The browser as the worker sees it."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextvars import ContextVar
from time import monotonic

import js
import pyodide_js
from msgspec import msgpack
from pyodide.ffi import JsException

from shoal.browser.database import BLOBS, LEAST_BLOB_SIZE, Database, StorageError
from shoal.browser.ffi import Js, as_blob, as_js, bytes_of, options
from shoal.browser.locks import hold
from shoal.browser.network import BrowserNetwork
from shoal.model.errors import RefusalError
from shoal.protocol.envelope import Call, Reply

PROGRESS_INTERVAL = 0.05  # seconds
NOT_LOADED = "A part of Shoal could not be loaded. Check the connection, then reload the page."

_files: ContextVar[Js] = ContextVar("files")  # jobs that wait for the network overlap


class WorkerHost(BrowserNetwork):
    def __init__(self) -> None:
        self._database = Database("")
        self._channel: Js = None
        self._data = ""
        self._loaded: set[str] = set()
        self._last_progress = ("", 0.0)

    def serve(self, answer: Callable[[Call], Awaitable[Reply]]) -> Callable[[Js, Js], Js]:
        """The function that the page calls."""

        async def respond(call: Call, files: Js) -> Js:
            _files.set(files)
            self.begin_job(call.data)
            if self._channel is None:
                self._channel, self._data = js.BroadcastChannel.new(call.worker), call.data
                self._announcing = asyncio.ensure_future(self._announce(call.worker))
            if call.database != self._database.name:
                self._database.close()
                self._database = Database(call.database)
            # Nothing above may wait, or a later call could overtake this one.
            return as_js(msgpack.encode(await answer(call)))

        return lambda message, files: as_js(
            asyncio.ensure_future(respond(msgpack.decode(message.to_bytes(), type=Call), files))
        )

    async def _announce(self, name: str) -> None:
        """The page then waits for this lock, and learns of the worker's death by getting it."""
        await hold(name)
        self._channel.postMessage(as_js([]))

    def progress(self, label: str, fraction: float) -> None:
        last_label, last_time = self._last_progress
        is_new_stage = label.split()[:1] != last_label.split()[:1]
        if is_new_stage or monotonic() - last_time > PROGRESS_INTERVAL:
            self._last_progress = label, monotonic()
            self._channel.postMessage(as_js([label, float(fraction)]))

    async def asset(self, name: str) -> bytes:
        try:
            response = await js.fetch(self._data + name)
            if response.ok:
                return await bytes_of(response)
        except JsException as error:
            raise RefusalError(NOT_LOADED) from error
        raise RefusalError(NOT_LOADED)

    async def require(self, *packages: str) -> None:
        if missing := [name for name in packages if name not in self._loaded]:
            await pyodide_js.loadPackage(as_js(missing), options(messageCallback=js.Boolean))
            if not all(hasattr(pyodide_js.loadedPackages, name) for name in missing):
                raise RefusalError(NOT_LOADED)
            self._loaded.update(missing)

    async def upload(self, index: int) -> bytes:
        try:
            return await bytes_of(_files.get()[index])
        except JsException as error:
            raise RefusalError("The file was moved or changed while it was being read.") from error

    async def load_blobs(self, keys: Sequence[str]) -> dict[str, bytes]:
        if not keys:
            return {}
        blobs = await self._database.get(BLOBS, keys)
        return {key: await bytes_of(blob) for key, blob in blobs.items()}

    async def store_blobs(self, blobs: Mapping[str, bytes]) -> None:
        large = {key: as_blob(data) for key, data in blobs.items() if len(data) >= LEAST_BLOB_SIZE}
        try:
            await self._database.write([BLOBS], {**blobs, **large})
        except StorageError as error:
            raise RefusalError(f"It could not be stored: {error}.") from error
