"""The browser as the worker sees it."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextvars import ContextVar
from time import monotonic

import js
from msgspec import msgpack
from pyodide.ffi import JsException

from shoal.browser import site
from shoal.browser.blobs import read_blobs, write_blobs
from shoal.browser.database import Database, StorageError
from shoal.browser.derived import read_derived, write_derived
from shoal.browser.ffi import Js, as_js, bytes_of
from shoal.browser.locks import hold
from shoal.browser.network import BrowserNetwork
from shoal.browser.site_files import fetch_data, install_packages
from shoal.model.errors import RefusalError
from shoal.protocol.envelope import Call, Reply

PROGRESS_INTERVAL = 0.05  # seconds

_files: ContextVar[Js] = ContextVar("files")  # jobs that wait for the network overlap


class WorkerHost(BrowserNetwork):
    def __init__(self) -> None:
        self._database = Database("")
        self._channel: Js = None
        self._installing = asyncio.Lock()
        self._last_progress = ("", 0.0)

    def start(self, work: Awaitable[None]) -> None:
        """Begin work that no call asks for."""
        self._started = asyncio.ensure_future(work)

    def serve(self, answer: Callable[[Call], Awaitable[Reply]]) -> Callable[[Js, Js], Js]:
        """The function that the page calls."""

        async def respond(call: Call, files: Js) -> Js:
            _files.set(files)
            if self._channel is None:
                self._channel = js.BroadcastChannel.new(call.worker)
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
        return await fetch_data(site.DATA, name)

    async def require(self, *packages: str) -> None:
        async with self._installing:  # jobs that only fetch may ask at the same time
            await install_packages(packages)

    async def upload(self, index: int) -> bytes:
        try:
            return await bytes_of(_files.get()[index])
        except JsException as error:
            raise RefusalError("The file was moved or changed while it was being read.") from error

    async def load_blobs(self, keys: Sequence[str]) -> dict[str, bytes]:
        return await read_blobs(self._database, keys)

    async def store_blobs(self, blobs: Mapping[str, bytes]) -> None:
        try:
            await write_blobs(self._database, blobs)
        except StorageError as error:
            raise RefusalError(f"It could not be stored: {error}.") from error

    async def load_derived(self) -> list[memoryview]:
        return await read_derived(self._database, site.BUILD)

    async def store_derived(self, parts: Sequence[memoryview]) -> None:
        await write_derived(self._database, site.BUILD, parts)
