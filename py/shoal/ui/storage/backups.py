"""Making backups, saying when the last was made, and asking the browser to keep the library."""

from contextlib import suppress
from time import time

import js
from pyodide.ffi import JsException

from shoal.browser.database import DEVICE
from shoal.browser.dom import button, el
from shoal.browser.ffi import Js, options
from shoal.browser.launcher import IN_EXTENSION
from shoal.editor.edits import Edits
from shoal.editor.signal import Signal
from shoal.editor.store import Diff
from shoal.language.wording import DAY, counted
from shoal.model.errors import RefusalError
from shoal.ui.library.importer import Importer
from shoal.ui.shell.exports import FORMATS, Exports
from shoal.ui.shell.failures import spawn
from shoal.ui.shell.notices import notify
from shoal.ui.storage.backup_file import BackupFile
from shoal.ui.storage.stored_library import StoredLibrary
from shoal.ui.storage.workspace import WorkspaceFiles

LAST_BACKUP = "last-backup"
PICKER = "shoal-backup"  # the browser remembers a folder for each id
EVICTABLE = "The browser may clear its storage when space runs short, so keep a backup."
REMOVABLE = "The library goes if the extension is removed, so keep a backup."
NOTHING = "The library is empty, so there is nothing to back up."
NOT_OWN = "Only your own stored library can be kept in a backup file."


class Backups:
    def __init__(
        self,
        edits: Edits,
        stored: StoredLibrary,
        workspaces: WorkspaceFiles,
        importer: Importer,
        exports: Exports,
    ) -> None:
        self._store, self._stored, self._workspaces = edits.store, stored, workspaces
        self._jobs, self._exports = edits.jobs, exports
        self._file = BackupFile(edits, stored, workspaces, importer)
        self.changed: Signal[None] = self._file.changed
        self._last: float | None = None
        self._has_asked = self._is_persistent = False
        exports.add("workspace", self._export)
        edits.store.changed.listen(self._on_diff)
        stored.opened.listen(lambda _: spawn(self._recall))
        self._file.written.listen(lambda _: self._note_backup())

    def section(self) -> Js:
        age = None if self._last is None else int((time() - self._last) // DAY)
        when = (
            "never" if age is None else f"{counted(age, 'day')} ago" if age else "in the last day"
        )
        file, buttons = self._file, [button("Back up…", self.back_up)]
        if file.name:
            buttons.append(button("Stop updating it", lambda: spawn(file.stop)))
            state = "is not being updated" if file.is_paused else "is kept up to date"
            remark = f"{file.name} {state}."
        else:
            remark = REMOVABLE if IN_EXTENSION else "" if self._is_persistent else EVICTABLE
        return el(
            "section",
            el("p", f"Last backup: {when}.", id="last-backup"),
            el("p", remark, class_="faint") if remark else None,
            el("div", *buttons, class_="row"),
        )

    def back_up(self) -> None:
        """The picker empties the file at once, so all but a sound library is only downloaded."""
        if not self._store.library.items:
            notify(NOTHING)
        elif (
            hasattr(js, "showSaveFilePicker")
            and self._file.may_write
            and not self._stored.is_damaged
        ):
            spawn(self._pick)
        else:
            self._exports.start("workspace")

    async def pick_existing(self) -> None:
        """As a second device does, since the open picker leaves the file as it is."""
        self._check_own()
        with suppress(JsException):  # nothing was picked
            (handle,) = await js.showOpenFilePicker(options(id=PICKER))
            self._jobs.run("Merging the backup", lambda: self._adopt(handle))
            await handle.requestPermission(options(mode="readwrite"))  # or the first write asks

    def _check_own(self) -> None:
        self._store.check_writable()
        if not self._stored.is_read:
            raise RefusalError(NOT_OWN)

    async def _adopt(self, handle: Js) -> None:
        self._check_own()
        await self._file.adopt(handle)
        notify(f"Shoal will keep {handle.name} up to date.")

    async def _pick(self) -> None:
        name = FORMATS["workspace"].file_name
        try:
            handle = await js.showSaveFilePicker(options(suggestedName=name, id=PICKER))
        except JsException as error:
            if error.name != "AbortError":
                self._exports.start("workspace")
            return
        self._jobs.run("Backing up", lambda: self._write(handle))

    async def _write(self, handle: Js) -> None:
        await self._file.start(handle)
        kept = " Shoal will keep that file up to date." if self._file.may_write else ""
        notify(f"Backed up to {handle.name}.{kept}")

    async def _export(self) -> Js:
        content = await self._workspaces.write()
        self._note_backup()
        return content

    def _note_backup(self) -> None:
        stored = self._stored
        if stored.is_current:
            self._last = time()
            self.changed.send(None)
            if not stored.has_unsaved:
                spawn(lambda: stored.own.write(DEVICE, {LAST_BACKUP: self._last}))

    async def _recall(self) -> None:
        self._last = None
        if self._store.library.items and self._stored.is_read:
            self._last = (await self._stored.own.get(DEVICE, [LAST_BACKUP])).get(LAST_BACKUP)
            self._is_persistent = await js.navigator.storage.persisted()
        self.changed.send(None)

    def _on_diff(self, diff: Diff) -> None:
        """Firefox asks the person, so wait until there is something of theirs to keep."""
        if diff.origin == "person" and not (self._has_asked or self._stored.in_sample):
            self._has_asked = True
            spawn(self._ask_to_persist)

    async def _ask_to_persist(self) -> None:
        self._is_persistent = await js.navigator.storage.persist()
        self.changed.send(None)
