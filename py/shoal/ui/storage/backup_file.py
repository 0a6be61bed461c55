"""The backup file that the person picked once, kept up to date. Other devices may share it."""

import asyncio
from contextlib import suppress
from functools import partial
from time import monotonic

from pyodide.ffi import JsException

from shoal.browser.database import DEVICE, StorageError
from shoal.browser.dom import button
from shoal.browser.ffi import Js, options
from shoal.browser.file_handles import replace_file, stamp_of
from shoal.browser.files import Picked
from shoal.editor.edits import Edits
from shoal.editor.signal import Signal
from shoal.editor.store import Diff
from shoal.model.errors import RefusalError
from shoal.ui.library.importer import Importer
from shoal.ui.shell.failures import spawn
from shoal.ui.shell.notices import hide_banner, show_banner
from shoal.ui.storage.stored_library import StoredLibrary
from shoal.ui.storage.workspace import WorkspaceFiles, find_workspace

HANDLE = "backup-file"
BEHIND = "backup-file-behind"  # set from a change until the file has it, in case the tab closes
STAMP = "backup-file-stamp"  # of the file, as this device last wrote or merged it
BANNER = "backup-file"
LEAST_PAUSE = 3  # seconds from a change to the write, so that a run of edits makes one
PAUSE_PER_WRITE = 20  # times the last write's duration: a large library is written less often
NO_BACKUP = "It is not a Shoal backup."
PARTLY_DAMAGED = "Part of it is damaged. Import it to get what can be read."


class BackupFile:
    def __init__(
        self, edits: Edits, stored: StoredLibrary, workspaces: WorkspaceFiles, importer: Importer
    ) -> None:
        self.changed: Signal[None] = Signal()
        self.written: Signal[None] = Signal()
        self._store, self._jobs, self._stored = edits.store, edits.jobs, stored
        self._workspaces, self._importer = workspaces, importer
        self._handle: Js = None
        self._stamp = ""
        self._is_due = self._is_paused = False
        self._pause = float(LEAST_PAUSE)
        self._updating = asyncio.Lock()
        edits.store.changed.listen(self._on_diff)
        stored.opened.listen(lambda _: spawn(self._recall))

    @property
    def name(self) -> str:
        """Empty if no file is kept."""
        return self._handle.name if self._handle else ""

    @property
    def is_paused(self) -> bool:
        return self._is_paused

    @property
    def may_write(self) -> bool:
        """Whether the library on show is the person's own, and fit to replace a backup."""
        store = self._store
        return bool(self._stored.is_read and store.library.items and not store.read_only)

    async def start(self, handle: Js) -> None:
        """Inside a job. Fill a file that the save picker has just emptied, and keep it."""
        stamp = await self._write(handle, None) or ""
        if self.may_write:
            await self._keep(handle, stamp)

    async def adopt(self, handle: Js) -> None:
        """Inside a job. Merge a backup that exists, and keep it from now on."""
        await self._keep(handle, await self._merge(handle))
        self._schedule()

    async def stop(self) -> None:
        await self._keep(None, "")

    async def _keep(self, handle: Js, stamp: str) -> None:
        self._set(handle, stamp)
        await self._remember({HANDLE: handle, BEHIND: None, STAMP: self._lasting_stamp()})

    def _lasting_stamp(self) -> str | None:
        """None while the file may hold more than the storage, so that the next visit merges it."""
        return self._stamp if self._handle and not self._stored.has_unsaved else None

    async def _write(self, handle: Js, stamp: str | None) -> str | None:
        """The new stamp, or None if another device has changed the file, which is left alone."""
        began, content = monotonic(), await self._workspaces.write()
        if (written := await replace_file(handle, content, stamp)) is not None:
            self._pause = max(LEAST_PAUSE, PAUSE_PER_WRITE * (monotonic() - began))
            self.written.send(None)
        return written

    async def _merge(self, handle: Js) -> str:
        """All of the file or nothing, since it will be replaced. Returns its stamp."""
        try:
            picked = Picked(handle.name, await handle.getFile())
            if not await find_workspace([picked]):
                raise RefusalError(NO_BACKUP)
            imported = await self._workspaces.read(picked)
        except JsException as error:
            raise RefusalError(f"It could not be read: {error.message}") from error
        if imported.report.problems:
            raise RefusalError(PARTLY_DAMAGED)
        if imported.changes:
            imported.report.remarks.append(f"Merged from {handle.name}.")
            self._importer.accept(imported, "Merge the backup")
        return stamp_of(picked.file)

    async def _remember(self, values: dict[str, Js]) -> None:
        with suppress(StorageError):  # with the storage full, the file matters all the more
            await self._stored.own.write(DEVICE, values)

    def _set(self, handle: Js, stamp: str = "") -> None:
        self._handle, self._stamp, self._is_paused = handle, stamp, False
        hide_banner(BANNER)
        self.changed.send(None)

    async def _recall(self) -> None:
        """A library that lost a part must never replace the backup that could restore it."""
        if self._stored.is_damaged:
            await self.stop()
        elif self._stored.is_read:
            kept = await self._stored.own.get(DEVICE, [HANDLE, BEHIND, STAMP])
            self._set(kept.get(HANDLE), kept.get(STAMP, ""))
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
        async with self._updating:
            try:
                if self._handle and self.may_write and not self._is_paused:
                    await self._write_or_merge(self._handle)
            except RefusalError as refusal:
                self._pause_with(str(refusal))

    async def _write_or_merge(self, handle: Js) -> None:
        if await handle.queryPermission(options(mode="readwrite")) != "granted":
            raise RefusalError(f"Your browser needs your consent to keep {handle.name} up to date.")
        stamp = await self._write(handle, self._stamp)
        if stamp is None:
            work = partial(self._catch_up, handle)
            if not await self._jobs.run("Merging the backup", work, cancellable=True):
                self._pause_unmerged(handle, "")
        elif handle is self._handle:
            self._stamp = stamp
            await self._remember({STAMP: self._lasting_stamp(), BEHIND: self._is_due or None})

    async def _catch_up(self, handle: Js) -> None:
        if handle is self._handle and self.may_write:
            try:
                self._stamp = await self._merge(handle)
            except RefusalError as refusal:
                self._pause_unmerged(handle, str(refusal))
            self._schedule()

    def _pause_unmerged(self, handle: Js, cause: str) -> None:
        self._pause_with(
            f"{handle.name} has changed and was not merged, so it is left as it is. {cause}"
        )

    def _pause_with(self, reason: str) -> None:
        if not self._handle:  # the person has stopped it meanwhile
            return
        self._is_paused = True
        resume = button("Resume backups", lambda: spawn(self._resume))
        show_banner(BANNER, reason, resume, button("Stop", lambda: spawn(self.stop)))
        self.changed.send(None)

    async def _resume(self) -> None:
        await self._handle.requestPermission(options(mode="readwrite"))
        self._set(self._handle, self._stamp)
        await self._update()
