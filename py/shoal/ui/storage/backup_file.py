"""The backup file that the person picked once, kept up to date."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import monotonic

from pyodide.ffi import JsException

from shoal.browser.database import DEVICE, StorageError
from shoal.browser.dom import button
from shoal.browser.ffi import Js, options
from shoal.editor.signal import Signal
from shoal.editor.store import Diff, Store
from shoal.model.errors import RefusalError
from shoal.ui.shell.failures import spawn
from shoal.ui.shell.notices import hide_banner, show_banner
from shoal.ui.storage.stored_library import StoredLibrary

HANDLE = "backup-file"
BEHIND = "backup-file-behind"  # set from a change until the file has it, in case the tab closes
BANNER = "backup-file"
LEAST_PAUSE = 3  # seconds from a change to the write, so that a run of edits makes one
PAUSE_PER_WRITE = 20  # times the last write's duration: a large library is written less often


class BackupFile:
    def __init__(
        self, store: Store, stored: StoredLibrary, content: Callable[[], Awaitable[Js]]
    ) -> None:
        self.changed: Signal[None] = Signal()
        self.written: Signal[None] = Signal()
        self._store, self._stored, self._content = store, stored, content
        self._handle: Js = None
        self._is_due = self._is_paused = False
        self._pause = float(LEAST_PAUSE)
        self._writing = asyncio.Lock()
        store.changed.listen(self._on_diff)
        stored.opened.listen(lambda _: spawn(self._recall))

    @property
    def name(self) -> str:
        """Empty if no file is kept."""
        return self._handle.name if self._handle else ""

    @property
    def is_paused(self) -> bool:
        return self._is_paused

    async def write(self, handle: Js) -> None:
        async with self._writing:
            began, content = monotonic(), await self._content()
            try:
                stream = await handle.createWritable()
                await stream.write(content)
                await stream.close()  # only now does it replace the older file
            except JsException as error:
                raise RefusalError(f"The backup could not be written: {error.message}") from error
            self._pause = max(LEAST_PAUSE, PAUSE_PER_WRITE * (monotonic() - began))
        self.written.send(None)

    async def keep(self, handle: Js) -> None:
        """From now on; or with None, stop."""
        self._set(handle)
        await self._remember({HANDLE: handle, BEHIND: None})

    async def _remember(self, values: dict[str, Js]) -> None:
        with suppress(StorageError):  # with the storage full, the file matters all the more
            await self._stored.own.write(DEVICE, values)

    def _set(self, handle: Js) -> None:
        self._handle, self._is_paused = handle, False
        hide_banner(BANNER)
        self.changed.send(None)

    async def _recall(self) -> None:
        """A library that lost a part must never replace the backup that could restore it."""
        if self._stored.is_damaged:
            await self.keep(None)
        elif self._stored.is_read:
            kept = await self._stored.own.get(DEVICE, [HANDLE, BEHIND])
            self._set(kept.get(HANDLE))
            if BEHIND in kept:
                self._schedule()
        else:
            self._set(None)

    def _on_diff(self, diff: Diff) -> None:
        if diff.origin != "load":
            self._schedule()

    def _schedule(self) -> None:
        if self._handle and not (self._is_due or self._is_paused):
            self._is_due = True
            spawn(self._update_soon)

    async def _update_soon(self) -> None:
        await self._remember({BEHIND: True})
        await asyncio.sleep(self._pause)
        self._is_due = False
        await self._update()

    async def _update(self) -> None:
        handle, store = self._handle, self._store
        if not handle or self._stored.in_sample or store.read_only or not store.library.items:
            return
        if await handle.queryPermission(options(mode="readwrite")) != "granted":
            self._pause_with(f"Your browser needs your consent to keep {handle.name} up to date.")
            return
        try:
            await self.write(handle)
        except RefusalError as refusal:
            self._pause_with(str(refusal))
        else:
            if not self._is_due:
                await self._remember({BEHIND: None})

    def _pause_with(self, reason: str) -> None:
        self._is_paused = True
        resume = button("Resume backups", lambda: spawn(self._resume))
        show_banner(BANNER, reason, resume, button("Stop", lambda: spawn(lambda: self.keep(None))))
        self.changed.send(None)

    async def _resume(self) -> None:
        await self._handle.requestPermission(options(mode="readwrite"))
        self._set(self._handle)
        await self._update()
