"""Files coming in: by picker, drop or paste."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from time import time

import js

from shoal.browser.dom import find, is_typing, on
from shoal.browser.ffi import Js
from shoal.browser.files import Picked, picked, transferred
from shoal.protocol.jobs.imports import IMPORT_FILES, Imported, ImportRequest, Upload
from shoal.ui.app import App
from shoal.ui.library.report import show_report
from shoal.ui.storage.workspace import find_workspace


def install(app: App) -> None:
    def take(picker: Js) -> None:
        files = picked(picker.files)
        picker.value = ""  # so that the same file can be picked again
        import_files(app, files)

    def on_drop(event: Js) -> None:
        js.document.body.classList.remove("dropping")
        if _is_foreign(event) and not event.defaultPrevented:
            event.preventDefault()
            import_files(app, transferred(event.dataTransfer))

    def on_drag(event: Js) -> None:
        if _is_foreign(event):
            event.preventDefault()
            js.document.body.classList.add("dropping")

    def on_paste(event: Js) -> None:
        if not event.defaultPrevented and not is_typing(event):
            import_files(app, transferred(event.clipboardData))

    for picker in (find("#import"), find("#import-folder")):
        on(picker, "change", lambda event: take(event.target))
        if picker.files.length:  # picked while the page was still loading
            asyncio.get_running_loop().call_soon(take, picker)
    on(find("#choose"), "click", lambda _: find("#import").click())
    on(js.document, "dragover", on_drag)
    on(js.document, "dragleave", lambda _: js.document.body.classList.remove("dropping"))
    on(js.document, "drop", on_drop)
    on(js.document, "paste", on_paste)


def import_files(
    app: App,
    files: Sequence[Picked] | Awaitable[Sequence[Picked]],
    arrange: Callable[[Imported], None] = lambda _: None,
) -> "asyncio.Future[bool]":
    """`arrange` may add to the changes before they are made."""

    async def work() -> None:
        chosen = files if isinstance(files, Sequence) else await files
        is_picked = chosen is files  # the picker asks nothing, since scripts use it
        if not (chosen and (is_picked or await app.stored.may_leave_sample())):
            return
        await app.stored.leave_sample()
        if backup := await find_workspace(chosen):
            import_files(app, [file for file in chosen if file is not backup], arrange)
            accept(app, await app.workspaces.read(backup))
        else:
            arrange(imported := await read_files(app, chosen))
            accept(app, imported)

    return app.jobs.run("Importing", work, cancellable=True)


async def read_files(app: App, files: Sequence[Picked]) -> Imported:
    """Inside a job. Changes nothing yet."""
    app.store.check_writable()
    uploads = tuple(Upload(file.name, file.file.size) for file in files)
    request = ImportRequest(uploads, int(time()))
    return await app.worker.call(IMPORT_FILES, request, [file.file for file in files])


def accept(app: App, imported: Imported, label: str = "Import") -> None:
    """Commit an import as one undo step, and report on it."""
    if imported.report.added > len(app.library.items):
        app.board.keep_fitted(app.map)
    app.store.commit(imported.changes, label)
    show_report(imported.report, *(part(imported.changes) for part in app.report_parts))


def _is_foreign(event: Js) -> bool:
    """Files or text from outside, rather than rows dragged within the page or into a field."""
    kinds = list(event.dataTransfer.types)
    is_text = "text/plain" in kinds or "text/uri-list" in kinds
    return "Files" in kinds or (is_text and not is_typing(event))
