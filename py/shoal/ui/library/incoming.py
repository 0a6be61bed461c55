"""Files coming in: by picker, drop or paste."""

import asyncio

import js

from shoal.browser.dom import find, is_typing, on
from shoal.browser.ffi import Js
from shoal.browser.files import picked, transferred
from shoal.ui.library.importer import Importer


def listen_for_files(importer: Importer) -> None:
    def take(picker: Js) -> None:
        files = picked(picker.files)
        picker.value = ""  # so that the same file can be picked again
        importer.import_files(files)

    def on_drop(event: Js) -> None:
        js.document.body.classList.remove("dropping")
        if _is_foreign(event) and not event.defaultPrevented:
            event.preventDefault()
            importer.import_files(transferred(event.dataTransfer))

    def on_drag(event: Js) -> None:
        if _is_foreign(event):
            event.preventDefault()
            js.document.body.classList.add("dropping")

    def on_paste(event: Js) -> None:
        if not event.defaultPrevented and not is_typing(event):
            importer.import_files(transferred(event.clipboardData))

    for picker in (find("#import"), find("#import-folder")):
        on(picker, "change", lambda event: take(event.target))
        if picker.files.length:  # picked while the page was still loading
            asyncio.get_running_loop().call_soon(take, picker)
    on(find("#choose"), "click", lambda _: find("#import").click())
    on(js.document, "dragover", on_drag)
    on(js.document, "dragleave", lambda _: js.document.body.classList.remove("dropping"))
    on(js.document, "drop", on_drop)
    on(js.document, "paste", on_paste)


def _is_foreign(event: Js) -> bool:
    """Files or text from outside, rather than rows dragged within the page or into a field."""
    kinds = list(event.dataTransfer.types)
    is_text = "text/plain" in kinds or "text/uri-list" in kinds
    return "Files" in kinds or (is_text and not is_typing(event))
