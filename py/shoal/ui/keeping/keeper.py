"""Opens the stored library and saves every change to it."""

import asyncio
from functools import partial

import js

from shoal.browser import site
from shoal.browser.blobs import Blobs
from shoal.browser.database import BLOBS, SHARDS, SPARES, Database, StorageError
from shoal.browser.dom import button, find, on
from shoal.browser.ffi import Js, breathe
from shoal.browser.locks import hold, hold_within
from shoal.browser.worker_client import WorkerClient
from shoal.editor.ledger import Ledger
from shoal.editor.signal import Signal
from shoal.editor.store import Diff, Store
from shoal.model.jobs import RefusalError
from shoal.model.library import Library
from shoal.model.shards import FORMAT_VERSION, Stored, needing_spares, read_shards
from shoal.ui.shell.exports import Exports
from shoal.ui.shell.jobs import Jobs, spawn
from shoal.ui.shell.notices import hide_banner, show_banner

LOCK_WAIT = 0.7  # seconds; after a reload the old page may hold the lock a moment longer
OTHER_TAB = "Shoal is open in another tab, so this one is read-only."
NEWER = "This library was saved by a newer Shoal, so it is read-only here. Reload to update."
DAMAGED = "Part of the stored library is damaged. What could be read is shown, read-only."


class Keeper:
    def __init__(self, store: Store, worker: WorkerClient, jobs: Jobs, exports: Exports) -> None:
        self.own = Database(site.STORAGE_NAME)
        self.sample = Database(f"{site.STORAGE_NAME}:sample")
        self.blobs = Blobs(self.own)
        self.ledger = Ledger(store)
        self.opened: Signal[None] = Signal()
        self._store, self._worker, self._jobs, self._exports = store, worker, jobs, exports
        self._has_lock = self._has_loaded = False
        self._saves: set[asyncio.Future[None]] = set()
        store.read_only = "The library is still opening."
        store.changed.listen(self._on_diff)
        jobs.before_ready.append(self.saved)
        on(js.window, "beforeunload", self._on_leaving)

    @property
    def in_sample(self) -> bool:
        return self.blobs.database is self.sample

    @property
    def has_unsaved(self) -> bool:
        return bool(self.ledger.unsaved) and not self.in_sample

    async def open(self) -> None:
        self._has_lock = await hold_within(site.STORAGE_NAME, LOCK_WAIT, self._lose_lock)
        await self.load()

    async def load(self) -> None:
        """Show the person's own library as it is stored."""
        self._use(self.own)
        try:
            stored, needs_rewriting = await self._read()
        except StorageError as error:
            self._show(Library())
            self._warn(f"The stored library could not be opened ({error}), so nothing is saved.")
            return
        await breathe()
        self._show(stored.library)
        self._has_loaded = True
        if not self._has_lock:
            self._lose_lock()
        elif stored.version > FORMAT_VERSION:
            self._restrict(NEWER)
        elif stored.damaged:
            carry_on = partial(self._jobs.run, "", self._rewrite)
            rescue = button("Download the raw data", lambda: js.open("rescue.html"))
            self._restrict(DAMAGED, rescue, button("Carry on without that part", carry_on))
        elif needs_rewriting or stored.version < FORMAT_VERSION:
            self._rewrite()
        else:
            await self._sweep_blobs()

    def open_sample(self) -> None:
        """An empty library that is never saved."""
        if self.has_unsaved:
            raise RefusalError("Your own library has changes that are not saved yet.")
        self._use(self.sample)
        self._show(Library())

    async def leave_sample(self) -> None:
        """Call it in any job that adds something of the person's own."""
        if self.in_sample:
            await self.load()

    async def erase(self) -> None:
        if not self._has_lock:
            raise RefusalError(OTHER_TAB)
        await self.own.erase()
        await self.sample.erase()
        self._worker.restart()  # its caches hold the library's words
        await self.load()

    async def saved(self) -> None:
        if self._saves:
            await asyncio.wait(self._saves)

    def _use(self, database: Database) -> None:
        self.blobs.database, self._worker.database = database, database.name
        self._has_loaded = False

    def _show(self, library: Library) -> None:
        self._store.read_only = ""
        self._store.load(library)
        self.ledger.unsaved.clear()
        hide_banner("read-only")
        hide_banner("unsaved")
        self._set_status("Saved" if library.items else "")
        self.opened.send(None)

    async def _read(self) -> tuple[Stored, bool]:
        """Also tells whether a spare had to stand in."""
        shards = _contents(await self.own.entries(SHARDS))
        faulty = needing_spares(shards, await self.own.keys(SPARES))
        shards |= _contents(await self.own.get(SPARES, faulty))
        return read_shards(shards), bool(faulty)

    async def _sweep_blobs(self) -> None:
        """A cancelled or undone import leaves blobs behind."""
        library = self._store.library
        kept = library.items.keys() | {key for key, gone in library.removed.items() if gone.item}
        if orphans := [key for key in await self.own.keys(BLOBS) if key.split("/")[0] not in kept]:
            await self.own.write([BLOBS], dict.fromkeys(orphans))

    def _rewrite(self) -> None:
        self._store.read_only = ""
        hide_banner("read-only")
        self.ledger.mark_all_unsaved()
        self._start_saving()
        self.opened.send(None)

    def _on_diff(self, diff: Diff) -> None:
        if diff.origin != "load":
            self._start_saving()

    def _start_saving(self) -> None:
        if self._has_loaded and self._has_lock:
            self._set_status("Saving…")
            save = asyncio.ensure_future(self._save())
            self._saves.add(save)
            save.add_done_callback(self._saves.discard)
        else:
            self._set_status("Not saved")

    async def _save(self) -> None:
        revision = self.ledger.revision
        try:
            await self.own.write([SHARDS, SPARES], self.ledger.unsaved_shards())
        except StorageError as error:
            retry = button("Try again", lambda: self._jobs.run("", self._start_saving))
            self._warn(f"Your changes are only in this tab: {error}.", retry)
            return
        self.ledger.mark_saved(revision)
        if not self.ledger.unsaved:
            self._set_status("Saved")
            hide_banner("unsaved")

    def _warn(self, text: str, *buttons: Js) -> None:
        export = button("Export the workspace", lambda: self._exports.start("workspace"))
        show_banner("unsaved", text, export, *buttons, is_error=True)
        self._set_status("Not saved")

    def _restrict(self, reason: str, *buttons: Js) -> None:
        self._store.read_only = reason
        show_banner("read-only", reason, *buttons)
        self._set_status("Read-only")

    def _lose_lock(self) -> None:
        self._has_lock = False
        if not self.in_sample:
            self._restrict(OTHER_TAB, button("Edit here instead", lambda: spawn(self._take_over)))

    async def _take_over(self) -> None:
        if not self._has_lock:
            self._has_lock = await hold(site.STORAGE_NAME, self._lose_lock, steal=True)
            await self._jobs.run("Opening the library", self.load)

    def _set_status(self, text: str) -> None:
        find("#saved").textContent = "" if self.in_sample else text

    def _on_leaving(self, event: Js) -> None:
        if self.has_unsaved:
            event.preventDefault()


def _contents(values: dict[str, Js]) -> dict[str, bytes]:
    """Whatever else a damaged record holds counts as no bytes."""
    is_bytes = js.ArrayBuffer.isView
    return {name: value.to_bytes() if is_bytes(value) else b"" for name, value in values.items()}
