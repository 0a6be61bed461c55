"""The sample library, which goes through the same import as the person's own files."""

import js

from shoal.browser import site
from shoal.browser.dom import button, find, on
from shoal.browser.files import Picked
from shoal.editor.edits import Edits
from shoal.ui.library.importer import Importer
from shoal.ui.shell.notices import hide_banner, show_banner
from shoal.ui.storage.stored_library import StoredLibrary

ABOUT = "This is a sample written for Shoal. Its links are made up, and changes are not kept."


def offer_sample(edits: Edits, stored: StoredLibrary, importer: Importer) -> None:
    def show_state() -> None:
        hide_banner("sample")
        if stored.in_sample:
            leave = button("Leave the sample", lambda: edits.jobs.run("", stored.leave_sample))
            show_banner("sample", ABOUT, leave)

    on(
        find("#sample"),
        "click",
        lambda _: edits.jobs.run("Opening the sample", lambda: _open(edits, stored, importer)),
    )
    stored.opened.listen(lambda _: show_state())


async def _open(edits: Edits, stored: StoredLibrary, importer: Importer) -> None:
    files = []
    for name in await (await js.fetch(f"{site.APP}sample.json")).json():
        response = await js.fetch(f"{site.DATA}sample/{name}")
        files.append(Picked(name, await response.blob()))
    stored.open_sample()
    imported = await importer.read(files)
    edits.store.commit(imported.changes, origin="agent")
