"""What has changed in the folders, and how to put them back in a browser."""

from collections.abc import Callable

from shoal.browser.dom import el, fill, on
from shoal.browser.ffi import Js
from shoal.editor.change_list import ChangeList
from shoal.language.wording import counted
from shoal.model.library import Library
from shoal.tree.snapshots import as_last_seen, for_browser
from shoal.ui.library.comparison import panes
from shoal.ui.library.extension_offer import extension_offer
from shoal.ui.shell.dialogs import open_dialog
from shoal.writers.account import account
from shoal.writers.browser_steps import browser_steps, last_browser


def preview_bookmarks(library: Library, export: Callable[[str], None]) -> None:
    before, after = as_last_seen(library), for_browser(library)
    (headline, remarks), browsers = account(library, before, after), browser_steps(library, after)
    options = (el("option", each.name, value=key) for key, each in browsers.items())
    browser, steps = el("select", *options, aria_label="Browser"), el("div", class_="steps")
    browser.value = last_browser(library)

    def show_steps() -> None:
        chosen = browsers[browser.value]
        losses = el("p", chosen.losses, class_="faint")
        fill(steps, el("ol", *(el("li", step) for step in chosen.steps)), losses)

    def on_download(event: Js) -> None:
        if event.detail < 2:  # a double click asks for one file
            export(browsers[browser.value].export)

    on(browser, "change", lambda _: show_steps())
    show_steps()
    dialog = open_dialog(
        "What changes in your browser",
        el("p", el("b", headline), " ", remarks, id="account"),
        panes(ChangeList(before, after), after),
        extension_offer("It makes these changes in place, with no file and nothing to delete."),
        el("h3", "To put them back by file"),
        steps,
        look="wide preview-dialog",
    )
    label = f"Download {counted(len(after.links()), 'bookmark')}"
    download = el("button", label, type="button", on_click=on_download, class_="primary")
    dialog.append(el("div", browser, download, class_="preview-foot"))
