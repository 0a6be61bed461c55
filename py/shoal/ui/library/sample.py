"""The sample library, which goes through the same import as the person's own files."""

import js

from shoal.browser import site
from shoal.browser.dom import button, find, on
from shoal.browser.files import Picked
from shoal.ui.app import App
from shoal.ui.library.imports import read_files
from shoal.ui.shell.notices import hide_banner, show_banner

ABOUT = "This is a sample written for Shoal. Its links are made up, and changes are not kept."


def install(app: App) -> None:
    def show_state() -> None:
        hide_banner("sample")
        if app.stored.in_sample:
            leave = button("Leave the sample", lambda: app.jobs.run("", app.stored.leave_sample))
            show_banner("sample", ABOUT, leave)

    on(find("#sample"), "click", lambda _: app.jobs.run("Opening the sample", lambda: _open(app)))
    app.stored.opened.listen(lambda _: show_state())


async def _open(app: App) -> None:
    files = []
    for name in await (await js.fetch(f"{site.APP}sample.json")).json():
        response = await js.fetch(f"{site.DATA}sample/{name}")
        files.append(Picked(name, await response.blob()))
    app.stored.open_sample()
    imported = await read_files(app, files)
    app.store.commit(imported.changes, origin="agent")
