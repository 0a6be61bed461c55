"""Opens the stored library, or the sample, and decides whether this tab may change it."""

from functools import partial

import js

from shoal.browser import site
from shoal.browser.blobs import Blobs
from shoal.browser.database import BLOBS, SHARDS, SPARES, Database, StorageError
from shoal.browser.dom import button, on
from shoal.browser.ffi import Js, breathe
from shoal.browser.locks import hold, hold_within
from shoal.browser.worker_client import WorkerClient
from shoal.editor.signal import Signal
from shoal.editor.store import Store
from shoal.model.errors import RefusalError
from shoal.model.items import owner_of
from shoal.model.library import Library
from shoal.storage.shards import FORMAT_VERSION, Stored, needing_spares, read_shards
from shoal.ui.shell.dialogs import confirm
from shoal.ui.shell.jobs import Jobs, spawn
from shoal.ui.shell.notices import hide_banner, show_banner
from shoal.ui.storage.saver import Saver, show_status

LOCK_WAIT = 0.7  # seconds; after a reload the old page may hold the lock a moment longer
OTHER_TAB = "Shoal is open in another tab, so this one is read-only."
NEWER = "This library was saved by a newer Shoal, so it is read-only here. Reload to update."
DAMAGED = "Part of the stored library is damaged. What could be read is shown, read-only."
UNSAVED = "This tab has changes that could not be saved. Export the workspace first to keep them."


class StoredLibrary:
    def __init__(self, store: Store, worker: WorkerClient, jobs: Jobs, saver: Saver) -> None:
        self.own = Database(site.STORAGE_NAME)
        self.sample = Database(f"{site.STORAGE_NAME}:sample")
        self.blobs = Blobs(self.own)
        self.opened: Signal[None] = Signal()
        self._store, self._worker, self._jobs, self._saver = store, worker, jobs, saver
        self._has_lock = False
        store.read_only = "The library is still opening."
        on(js.window, "beforeunload", self._on_leaving)

    @property
    def in_sample(self) -> bool:
        return self.blobs.database is self.sample

    @property
    def has_unsaved(self) -> bool:
        return bool(self._saver.ledger.unsaved) and not self.in_sample

    async def open(self) -> None:
        self._has_lock = await hold_within(site.STORAGE_NAME, LOCK_WAIT, self._lose_lock)
        await self._load()

    def open_sample(self) -> None:
        """An empty library that is never saved."""
        if self.has_unsaved:
            raise RefusalError(UNSAVED)
        self._show(Library(), self.sample)
        self.opened.send(None)

    async def leave_sample(self) -> None:
        """Call it in any job that adds something of the person's own."""
        if self.in_sample:
            await self._load()

    async def erase(self) -> None:
        if not self._has_lock:
            raise RefusalError(OTHER_TAB)
        self._store.read_only = "The library is being erased."
        try:
            await self.own.erase()
            await self.sample.erase()
        finally:
            self._store.read_only = ""
        self._worker.restart()  # its caches hold the library's words
        await self._load()

    async def _load(self) -> None:
        try:
            stored, used_spares = await self._read()
        except StorageError as error:
            self._show(Library(), self.own)
            self._saver.warn(f"The storage could not be opened ({error}), so nothing is saved.")
            self.opened.send(None)
            return
        await breathe()
        self._show(stored.library, self.own)
        if not self._has_lock:
            self._lose_lock()
        elif stored.version > FORMAT_VERSION:
            self._restrict(NEWER)
        elif stored.damaged:
            rescue = button("Download the raw data", lambda: js.open("rescue.html"))
            carry_on = partial(self._jobs.run, "", self._rewrite)
            self._restrict(DAMAGED, rescue, button("Carry on without that part", carry_on))
        elif used_spares or stored.version < FORMAT_VERSION:
            self._rewrite()
            return
        else:
            self._saver.database = self.own
            await self._sweep_blobs()
        self.opened.send(None)

    def _show(self, library: Library, database: Database) -> None:
        self._saver.start_over()
        self.blobs.database, self._worker.database = database, database.name
        self._store.read_only = ""
        self._store.load(library)
        hide_banner("read-only")
        show_status("Saved" if library.items else "")

    async def _read(self) -> tuple[Stored, bool]:
        shards = _contents(await self.own.entries(SHARDS))
        faulty = needing_spares(shards, await self.own.keys(SPARES))
        shards |= _contents(await self.own.get(SPARES, faulty))
        return read_shards(shards), bool(faulty)

    async def _sweep_blobs(self) -> None:
        """A cancelled or undone import leaves blobs behind."""
        library = self._store.library
        kept = library.items.keys() | {key for key, gone in library.removed.items() if gone.item}
        if orphans := [key for key in await self.own.keys(BLOBS) if owner_of(key) not in kept]:
            await self.own.write([BLOBS], dict.fromkeys(orphans))

    def _rewrite(self) -> None:
        if self._has_lock:
            self._store.read_only = ""
            hide_banner("read-only")
            self._saver.database = self.own
            self._saver.save_everything()
            self.opened.send(None)

    def _restrict(self, reason: str, *buttons: Js) -> None:
        self._store.read_only = reason
        show_banner("read-only", reason, *buttons)
        show_status("Read-only")

    def _lose_lock(self) -> None:
        self._has_lock, self._saver.database = False, None
        if not self.in_sample:
            self._restrict(OTHER_TAB, button("Edit here instead", lambda: spawn(self._take_over)))

    async def _take_over(self) -> None:
        if self.has_unsaved and not await confirm("Drop the changes?", UNSAVED, "Drop", "danger"):
            return
        if not self._has_lock:
            self._has_lock = await hold(site.STORAGE_NAME, self._lose_lock, steal=True)
            await self._jobs.run("Opening the library", self._load)

    def _on_leaving(self, event: Js) -> None:
        if self.has_unsaved or (self._jobs.is_changing and not self.in_sample):
            event.preventDefault()


def _contents(values: dict[str, Js]) -> dict[str, bytes]:
    """Whatever else a damaged record holds counts as no bytes."""
    is_bytes = js.ArrayBuffer.isView
    return {name: value.to_bytes() if is_bytes(value) else b"" for name, value in values.items()}
