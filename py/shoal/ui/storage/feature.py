"""Opens the stored library, and adds backups, updates and erasing."""

import js

from shoal.browser.ffi import Js
from shoal.browser.launcher import IN_EXTENSION
from shoal.editor.edits import Edits
from shoal.editor.selection import Selection
from shoal.ui.library.importer import Importer
from shoal.ui.shell.dialogs import confirm
from shoal.ui.shell.exports import Exports
from shoal.ui.shell.failures import spawn
from shoal.ui.shell.menus import add_entry
from shoal.ui.shell.panels import Details
from shoal.ui.storage.backups import Backups
from shoal.ui.storage.saver import Saver
from shoal.ui.storage.stored_library import StoredLibrary
from shoal.ui.storage.updates import Updates
from shoal.ui.storage.warming import Warming
from shoal.ui.storage.workspace import WorkspaceFiles

ERASING = (
    "This deletes every item, document, collage, subscription and setting that Shoal keeps in "
    "this browser, and the trash. It cannot be undone. Files that you exported are not touched."
)


def install_storage(
    edits: Edits,
    selection: Selection,
    details: Details,
    exports: Exports,
    saver: Saver,
    stored: StoredLibrary,
    workspaces: WorkspaceFiles,
    importer: Importer,
) -> None:
    jobs = edits.jobs
    backups = Backups(edits, stored, workspaces, importer, exports)
    updates = Updates(jobs, saver, stored)
    Warming(edits, stored)

    async def open_library() -> None:
        await stored.open()
        if not IN_EXTENSION:
            spawn(fill_offline_cache)

    async def fill_offline_cache() -> None:
        """Last, since its downloads would hold back those that the first map needs."""
        await updates.wait_for_first_map(edits.library)
        await edits.worker.idle()
        await updates.register()

    def section() -> Js | None:
        is_hidden = selection.keys or selection.group is not None or stored.in_sample
        return None if is_hidden else backups.section()

    async def erase() -> None:
        if await confirm("Erase everything?", ERASING, "Erase everything", look="danger"):
            jobs.run("Erasing", stored.erase)

    stored.opened.listen(lambda _: edits.mend())
    jobs.run_first(open_library)
    details.add(section, order=90)
    backups.changed.listen(lambda _: details.refresh())
    add_entry("more", "Back up…", backups.back_up, order=10)
    if hasattr(js, "showOpenFilePicker"):
        add_entry("more", "Back up to an existing file…", lambda: spawn(backups.pick_existing), 11)
    add_entry("more", "Erase everything…", lambda: spawn(erase), order=99)
