"""The folders before and after, and how to put them back in a browser."""

from collections.abc import Callable, Container
from dataclasses import replace

from shoal.browser.dom import button, el, fill, on
from shoal.browser.ffi import Js
from shoal.model.folders import ROOTS, UNTITLED, BookmarkFolder
from shoal.model.items import Item
from shoal.model.library import Library
from shoal.model.tree import Tree
from shoal.model.wording import counted
from shoal.ui.shell.dialogs import open_dialog
from shoal.writers.account import account
from shoal.writers.browser_steps import browser_steps, last_browser
from shoal.writers.folders import ExportFolder, ExportLink, arrange, arrange_as_imported

PAGE = 200  # entries of a folder that are listed at a time
MOST_LOOSE_SHOWN = 8


def preview_bookmarks(library: Library, tree: Tree, export: Callable[[str], None]) -> None:
    before, after = arrange_as_imported(library), arrange(library, tree)
    sums, browsers = account(library, before, after), browser_steps(after)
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
    known = {folder.id for folder in before.walk()}
    dialog = open_dialog(
        "Your folders, before and after",
        el("p", el("b", sums.headline), " ", sums.remarks, id="account"),
        el("div", _pane("Before", before, known), _pane("After", after, known), class_="panes"),
        el("h3", "To put them back"),
        steps,
        look="wide preview-dialog",
    )
    label = f"Download {counted(after.size, 'bookmark')}"
    download = el("button", label, type="button", on_click=on_download, class_="primary")
    dialog.append(el("div", browser, download, class_="preview-foot"))


def _pane(title: str, top: ExportFolder, known: Container[str]) -> Js:
    count = el("small", counted(sum(each.id not in ROOTS for each in top.walk()), "folder"))
    listing = el("div", *_entries(top, known), class_="folder-tree", tabindex=0)
    return el("section", el("h3", title, " ", count), listing, aria_label=title)


def _entries(folder: ExportFolder, known: Container[str], start: int = 0) -> list[Js]:
    entries = _with_a_pile(folder).entries()
    rows = [
        _folder(entry, known) if isinstance(entry, ExportFolder) else _link(entry)
        for entry in entries[start : start + PAGE]
    ]
    if (rest := len(entries) - start - PAGE) > 0:
        more: Js = button(
            f"{rest:,} more",
            lambda: more.replaceWith(*_entries(folder, known, start + PAGE)),
            class_="plain",
        )
        rows.append(more)
    return rows


def _with_a_pile(folder: ExportFolder) -> ExportFolder:
    """Many loose links would push a root's folders out of sight, so they fold into one row."""
    if folder.id not in ROOTS or len(folder.links) <= MOST_LOOSE_SHOWN or not folder.folders:
        return folder
    loose = [entry for entry in folder.links if entry.place.is_loose]
    pile = ExportFolder(folder.id, "Links in no folder", BookmarkFolder(folder.id), -1, loose)
    rest = [entry for entry in folder.links if not entry.place.is_loose]
    return replace(folder, links=rest, folders=[pile] * bool(loose) + folder.folders)


def _folder(folder: ExportFolder, known: Container[str]) -> Js:
    """Its content is built when it is first opened."""
    arrivals = sum(entry.is_moved for inner in folder.walk() for entry in inner.links)
    mark = "new" if folder.id not in known else f"+{arrivals:,}" if arrivals else ""
    size = el("small", f"{folder.size:,}")
    details = el("details", el("summary", folder.name or UNTITLED, " ", size, _mark(mark)))
    on(details, "toggle", lambda _: details.append(el("div", *_entries(folder, known))), once=True)
    return details


def _link(entry: ExportLink | None) -> Js:
    if entry is None:
        return el("hr")
    is_new = isinstance(entry.link, Item) and entry.link.is_new
    mark = "new" if is_new else "moved" if entry.is_moved else ""
    return el("p", el("span", entry.title or entry.link.url), _mark(mark))


def _mark(text: str) -> Js | None:
    return el("mark", text) if text else None
