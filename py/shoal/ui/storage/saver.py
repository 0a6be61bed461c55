"""Saves each change, and says truly whether it is saved."""

import asyncio
from collections.abc import Awaitable
from functools import partial

from shoal.browser.database import SHARDS, Database, StorageError
from shoal.browser.dom import button, find
from shoal.browser.ffi import Js
from shoal.editor.jobs import Jobs
from shoal.editor.store import Diff, Store
from shoal.editor.unsaved_shards import UnsavedShards
from shoal.ui.shell.exports import Exports
from shoal.ui.shell.notices import hide_banner, show_banner

LARGE_IMPORT = 2000  # new items, which would freeze the page if they were saved in one go


def show_status(text: str) -> None:
    find("#saved").textContent = text


class Saver:
    def __init__(self, store: Store, jobs: Jobs, exports: Exports) -> None:
        self.ledger = UnsavedShards(store)
        self.database: Database | None = None  # set only once a load from it has succeeded
        self._jobs, self._exports = jobs, exports
        self._saves: set[asyncio.Future[None]] = set()
        self._expected: set[asyncio.Future[bool]] = set()
        store.changed.listen(self._on_diff)
        jobs.before_ready.append(self.finished)

    async def finished(self) -> None:
        while self._saves:
            await asyncio.wait(self._saves)
            self._saves = {save for save in self._saves if not save.done()}

    def expect(self, edit: "asyncio.Future[bool]") -> None:
        """An edit that waits for the worker is not saved yet."""

        def settle(_: object) -> None:
            self._expected.discard(edit)
            self._show_if_saved()

        self._expected.add(edit)
        edit.add_done_callback(settle)
        if self.database and not self.ledger.unsaved:
            show_status("Saving…")

    def start_over(self) -> None:
        """What is in memory is about to be replaced, and must not be written anywhere."""
        self.database = None
        self.ledger.unsaved.clear()
        hide_banner("unsaved")

    def save_everything(self) -> None:
        self.ledger.mark_all_unsaved()
        self._start()

    def warn(self, text: str, *buttons: Js) -> None:
        export = button("Export the workspace", lambda: self._exports.start("workspace"))
        show_banner("unsaved", text, export, *buttons, is_error=True)
        show_status("Not saved")

    def _on_diff(self, diff: Diff) -> None:
        if diff.origin != "load":
            self._start(is_gradual=_is_large_import(diff))

    def _start(self, *, is_gradual: bool = False) -> None:
        show_status("Saving…" if self.database else "Not saved")
        if self.database:
            try:
                shards = self.ledger.unsaved_shards()
                writing = self.database.start_writing(SHARDS, shards, is_gradual=is_gradual)
            except StorageError as error:
                self._fail(error)
                return
            self._saves.add(asyncio.ensure_future(self._follow(writing, self.ledger.revision)))

    async def _follow(self, writing: Awaitable[object], revision: int) -> None:
        try:
            await writing
        except StorageError as error:
            self._fail(error)
        else:
            self.ledger.mark_saved(revision)
            self._show_if_saved()

    def _fail(self, error: StorageError) -> None:
        retry = [button("Try again", partial(self._jobs.now, self._start))] if self.database else []
        self.warn(f"Your changes are only in this tab: {error}.", *retry)

    def _show_if_saved(self) -> None:
        if self.database and not self.ledger.unsaved:
            hide_banner("unsaved")
            show_status("Saving…" if self._expected else "Saved")


def _is_large_import(diff: Diff) -> bool:
    return sum(item is None for item in diff.before.items.values()) > LARGE_IMPORT
