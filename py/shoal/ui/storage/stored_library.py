"""Opens the stored library, or the sample, and decides whether this tab may change it."""

from functools import partial

import js

from shoal.browser import site
from shoal.browser.blobs import Blobs
from shoal.browser.database import BLOBS, SHARDS, SPARES, Database, StorageError
from shoal.browser.dom import button, el, on
from shoal.browser.ffi import Js, breathe, is_bytes
from shoal.browser.worker_client import WorkerClient
from shoal.editor.edits import Edits
from shoal.editor.signal import Signal
from shoal.model.errors import RefusalError
from shoal.model.items import owner_of
from shoal.model.library import Library
from shoal.storage.shards import FORMAT_VERSION, Stored, needing_spares, read_shards
from shoal.ui.shell.dialogs import confirm
from shoal.ui.shell.failures import spawn
from shoal.ui.shell.notices import dismiss, hide_banner, notify, show_banner
from shoal.ui.storage.handover import Handover
from shoal.ui.storage.saver import Saver, show_status
from shoal.ui.storage.writing_lock import WritingLock

OTHER_TAB = "Shoal is open in another tab, so this one is read-only."
OTHER_TAB_CLOSED = "Another tab has used the library since, so this one is read-only."
NEWER = "This library was saved by a newer Shoal, so it is read-only here. Reload to update."
DAMAGED = "Part of the stored library is damaged. What could be read is shown, read-only."
UNSAVED = "This tab has changes that could not be saved. Export the workspace first to keep them."
STRANDED = "Some changes are only in this tab. Export the workspace, then drop it on the other tab."
OTHER_UNSAVED = "The other tab has changes that could not be saved."
ASKING = "Asking the other tab to finish its work."
OVERRULING = "What the other tab has not saved stays out of the library"
SAMPLE_ENDS = "Your own files go into your own library. What you made in the sample is not in it."
SAMPLE_ASIDE = "The sample, with what you made in it, is set aside until this tab closes."


class StoredLibrary:
    def __init__(self, edits: Edits, saver: Saver, client: WorkerClient) -> None:
        self.own = Database(site.STORAGE_NAME)
        self.sample = Database(f"{site.STORAGE_NAME}:sample")
        self.blobs = Blobs(self.own)
        self.opened: Signal[None] = Signal()
        self.is_read = False  # whether what is shown came from the person's own storage
        self.is_damaged = False
        self._store, self._worker, self._jobs = edits.store, client, edits.jobs
        self._history, self._saver = edits.history, saver
        self._lock = WritingLock(site.STORAGE_NAME, self._on_lock_lost)
        self._lock.freed.listen(lambda _: self._jobs.run("", self._inherit))
        self._handover = Handover(self._lock, edits.in_hand)
        edits.in_hand.obstacles.append(self._unsaved_obstacle)
        self._store.read_only = "The library is still opening."
        on(js.window, "beforeunload", self._on_leaving)
        on(js.window, "focus", lambda _: self._is_behind and self._jobs.run("", self.catch_up))

    @property
    def in_sample(self) -> bool:
        return self.blobs.database is self.sample

    @property
    def has_unsaved(self) -> bool:
        return bool(self._saver.ledger.unsaved) and not self.in_sample

    @property
    def is_current(self) -> bool:
        """Whether this tab, once caught up, shows all that is stored."""
        return self.is_read and (self._lock.is_held or not self.has_unsaved)

    @property
    def _is_behind(self) -> bool:
        return self.is_current and not self._lock.is_held

    async def open(self) -> None:
        await self._lock.take()
        await self._load()

    async def catch_up(self) -> None:
        """A read-only tab reads what the writing tab has saved since."""
        if self._is_behind:
            self._store.load((await self._read())[0].library)

    def open_sample(self, library: Library | None = None) -> None:
        """A library that is never saved."""
        if self.has_unsaved:
            raise RefusalError(UNSAVED)
        self.is_read = self.is_damaged = False
        self._show(library or Library(), self.sample)
        self.opened.send(None)

    async def may_leave_sample(self) -> bool:
        """Asks, if the person has made anything in it."""
        if not self._is_sample_changed():
            return True
        return await confirm("Leave the sample?", SAMPLE_ENDS, "Leave and add")

    async def leave_sample(self) -> None:
        """Call it in any job that adds something of the person's own."""
        if self._is_sample_changed():
            back = partial(self._return_to_sample, self._store.library.copy())
            action = button("Back to the sample", lambda: self._jobs.run("", back))
            notify(SAMPLE_ASIDE, el("div", action, class_="row"), stays=True, name="sample")
        if self.in_sample:
            await self._load()

    async def erase(self) -> None:
        if not self._lock.is_held:
            raise RefusalError(OTHER_TAB)
        earlier, self._store.read_only = self._store.read_only, "The library is being erased."
        try:
            await self.own.erase()
            await self.sample.erase()
        except StorageError:
            self._store.read_only = earlier
            raise
        dismiss("sample")
        self._worker.restart()  # its caches hold the library's words
        await self._load()

    def _is_sample_changed(self) -> bool:
        return self.in_sample and bool(self._history.done or self._store.library.pieces)

    async def _return_to_sample(self, library: Library) -> None:
        await self._saver.finished()
        self.open_sample(library)
        dismiss("sample")

    async def _load(self) -> None:
        try:
            stored, used_spares = await self._read()
        except StorageError as error:
            self.is_read = self.is_damaged = False
            self._show(Library(), self.own)
            self._saver.warn(f"The storage could not be opened ({error}), so nothing is saved.")
            self.opened.send(None)
            return
        await breathe()
        self.is_read, self.is_damaged = True, bool(stored.damaged)
        self._show(stored.library, self.own)
        if not self._lock.is_held:
            self._on_lock_lost()
        elif stored.version > FORMAT_VERSION:
            self._restrict(NEWER)
        elif stored.damaged:
            rescue = button("Download the raw data", lambda: js.open("rescue.html"))
            carry_on = partial(self._jobs.run, "", self._rewrite)
            self._restrict(DAMAGED, rescue, button("Carry on without that part", carry_on))
        elif used_spares or stored.version < FORMAT_VERSION:
            await self._rewrite()
            return
        else:
            self._saver.database = self.own
            await self._sweep()
        self.opened.send(None)

    def _show(self, library: Library, database: Database) -> None:
        self._saver.start_over()
        self.blobs.database, self._worker.database = database, database.name
        self._store.read_only = ""
        self._store.load(library)
        hide_banner("read-only")
        show_status("Saved" if library.items and self.is_read else "")

    async def _read(self) -> tuple[Stored, bool]:
        shards = _contents(await self.own.entries(SHARDS))
        faulty = needing_spares(shards, await self.own.keys(SPARES))
        shards |= _contents(await self.own.get(SPARES, faulty))
        return read_shards(shards), bool(faulty)

    async def _sweep(self) -> None:
        """A cancelled or undone import, or a page's new text, leaves blobs behind."""
        await self._drop_spares()
        keys = await self.own.keys(BLOBS)
        kept = self._store.library.blob_owners() if keys else set()
        if orphans := [key for key in keys if owner_of(key) not in kept]:
            await self.own.write(BLOBS, dict.fromkeys(orphans))

    async def _drop_spares(self) -> None:
        """They are not kept up to date, so they must go before they could mend a newer shard."""
        if spares := await self.own.keys(SPARES):
            await self.own.write(SPARES, dict.fromkeys(spares))

    async def _rewrite(self) -> None:
        if self._lock.is_held:
            self._store.read_only = ""
            hide_banner("read-only")
            self._saver.database = self.own
            self._saver.save_everything()
            self.opened.send(None)
            await self._saver.finished()
            if not self.has_unsaved:
                await self._drop_spares()

    def _restrict(self, reason: str, *buttons: Js) -> None:
        self._store.read_only = reason
        show_banner("read-only", reason, *buttons)
        show_status("Read-only")

    def _on_lock_lost(self) -> None:
        self._saver.database = None
        if self.has_unsaved:
            spawn(self._warn_if_stranded)
        if not self.in_sample:
            self._restrict(OTHER_TAB, button("Edit here instead", lambda: spawn(self._take_over)))

    async def _warn_if_stranded(self) -> None:
        await self._saver.finished()
        if self.has_unsaved:
            self._saver.warn(STRANDED)

    async def _inherit(self) -> None:
        """The other tab has closed."""
        if self.has_unsaved:
            self._restrict(OTHER_TAB_CLOSED, button("Edit here", lambda: spawn(self._take_over)))
        elif not self._lock.is_held and await self._lock.take() and not self.in_sample:
            await self._load()

    async def _take_over(self) -> None:
        if self.has_unsaved and not await confirm("Drop the changes?", UNSAVED, "Drop", "danger"):
            return
        seize = partial(self._jobs.run, "Opening the library", self._seize)

        def show(text: str, *buttons: Js) -> None:
            if not self._lock.is_held:
                overrule = button("Take over anyway", seize, title=OVERRULING)
                show_banner("read-only", text, *buttons, overrule)

        show_banner("read-only", ASKING)
        if obstacle := await self._handover.ask(show):
            show(obstacle, button("Ask again", lambda: spawn(self._take_over)))
        else:
            seize()

    async def _seize(self) -> None:
        if not self._lock.is_held:
            await self._lock.steal()
            await self._load()

    def _unsaved_obstacle(self) -> str:
        """While a job runs, a save may only be on its way."""
        return OTHER_UNSAVED if self.has_unsaved and self._jobs.is_idle else ""

    def _on_leaving(self, event: Js) -> None:
        if self.has_unsaved or (self._jobs.is_changing and not self.in_sample):
            event.preventDefault()


def _contents(values: dict[str, Js]) -> dict[str, bytes]:
    """Whatever else a damaged record holds counts as no bytes."""
    return {name: value.to_bytes() if is_bytes(value) else b"" for name, value in values.items()}
