"""Backups, the browser's promise to keep the library, and erasing it."""

from time import time

import js
from pyodide.ffi import JsException

from shoal.browser.database import DEVICE
from shoal.browser.dom import button, el
from shoal.browser.ffi import Js, options
from shoal.editor.store import Diff
from shoal.model.errors import RefusalError
from shoal.model.wording import DAY, counted
from shoal.ui.app import App
from shoal.ui.shell.dialogs import confirm
from shoal.ui.shell.exports import FORMATS
from shoal.ui.shell.jobs import spawn
from shoal.ui.shell.menus import add_entry
from shoal.ui.shell.notices import notify
from shoal.ui.storage.workspace import write_workspace

LAST_BACKUP = "last-backup"
EVICTABLE = "The browser may clear its storage when space runs short, so keep a backup."
ERASING = (
    "This deletes every item, document, collage, subscription and setting that Shoal keeps in "
    "this browser, and the trash. It cannot be undone. Files that you exported are not touched."
)


def install(app: App) -> None:
    Backups(app)


class Backups:
    def __init__(self, app: App) -> None:
        self._app = app
        self._last: float | None = None
        self._has_asked = self._is_persistent = False
        app.exports.add("workspace", self._export)
        app.details.add(self._section, order=90)
        app.store.changed.listen(self._on_diff)
        app.stored.opened.listen(lambda _: spawn(self._recall))
        add_entry("more", "Back up…", lambda: spawn(self._back_up))
        add_entry("more", "Erase everything…", lambda: spawn(self._erase))

    def _section(self) -> Js | None:
        app = self._app
        if app.selection.keys or app.selection.group is not None or app.stored.in_sample:
            return None
        age = None if self._last is None else int((time() - self._last) // DAY)
        when = (
            "never" if age is None else f"{counted(age, 'day')} ago" if age else "in the last day"
        )
        return el(
            "section",
            el("p", f"Last backup: {when}.", id="last-backup"),
            None if self._is_persistent else el("p", EVICTABLE, class_="faint"),
            el("div", button("Back up…", lambda: spawn(self._back_up)), class_="row"),
        )

    async def _recall(self) -> None:
        if self._app.library.items:
            self._last = (await self._app.stored.own.get(DEVICE, [LAST_BACKUP])).get(LAST_BACKUP)
            self._is_persistent = await js.navigator.storage.persisted()
        self._app.details.refresh()

    def _on_diff(self, diff: Diff) -> None:
        """Firefox asks the person, so wait until there is something of theirs to keep."""
        if diff.origin == "person" and not (self._has_asked or self._app.stored.in_sample):
            self._has_asked = True
            spawn(self._ask_to_persist)

    async def _ask_to_persist(self) -> None:
        self._is_persistent = await js.navigator.storage.persist()
        self._app.details.refresh()

    async def _export(self) -> Js:
        content = await write_workspace(self._app)
        self._note_backup()
        return content

    def _note_backup(self) -> None:
        stored = self._app.stored
        if not stored.in_sample:
            self._last = time()
            self._app.details.refresh()
            if not stored.has_unsaved:
                spawn(lambda: stored.own.write([DEVICE], {LAST_BACKUP: self._last}))

    async def _back_up(self) -> None:
        """To a file that the person picks, where the browser allows it."""
        app = self._app
        if not hasattr(js, "showSaveFilePicker"):
            app.exports.start("workspace")
            return
        try:
            name = FORMATS["workspace"].file_name
            handle = await js.showSaveFilePicker(options(suggestedName=name, id="shoal-backup"))
        except JsException as error:
            if error.name != "AbortError":
                app.exports.start("workspace")
            return
        app.jobs.run("Backing up", lambda: self._write(handle))

    async def _write(self, handle: Js) -> None:
        content = await write_workspace(self._app)
        try:
            stream = await handle.createWritable()
            await stream.write(content)
            await stream.close()  # only now does it replace an older file
        except JsException as error:
            raise RefusalError(f"The backup could not be written: {error.message}") from error
        self._note_backup()
        notify(f"Backed up to {handle.name}.")

    async def _erase(self) -> None:
        if await confirm("Erase everything?", ERASING, "Erase everything", look="danger"):
            self._last = None
            self._app.jobs.run("Erasing", self._app.stored.erase)
