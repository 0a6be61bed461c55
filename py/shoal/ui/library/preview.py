"""The folder tree that an export of bookmarks will have, and how to put it back in a browser."""

from shoal.browser.dom import button, el, on
from shoal.browser.ffi import Js
from shoal.model.wording import counted
from shoal.ui.app import App
from shoal.ui.shell.dialogs import open_dialog
from shoal.writers.folders import TOOLBAR_NAME, ExportFolder, arrange

MOST_LINKS_SHOWN = 100  # in one folder
BEFORE = (
    "A browser adds an imported file to the bookmarks that it has. To replace them, keep your "
    "original export as a backup, delete the old bookmarks, then import."
)
STEPS = {
    "Chrome, Brave": "Bookmark manager › ⋮ › Import bookmarks",
    "Edge": "Favorites › … › Import favorites › Favorites or bookmarks HTML file",
    "Firefox": "Manage bookmarks › Import and Backup › Import Bookmarks from HTML",
    "Safari": "File › Import Browsing Data from File or Folder",
}


def preview_bookmarks(app: App) -> None:
    export_tree = arrange(app.library, app.store.tree)
    toolbar = [_folder(TOOLBAR_NAME, export_tree.toolbar)] if export_tree.toolbar.size else []
    tree = el("div", *toolbar, *_contents(export_tree.rest), class_="preview", tabindex=0)
    steps = (part for name, how in STEPS.items() for part in (el("dt", name), el("dd", how)))
    total = counted(export_tree.toolbar.size + export_tree.rest.size, "bookmark")
    download = button(f"Download {total}", lambda: app.exports.start("bookmarks"), class_="primary")
    open_dialog(
        "Your tidy folders",
        tree,
        el("h3", "To put them back"),
        el("p", BEFORE, class_="faint"),
        el("dl", *steps),
        el("div", download, class_="row end"),
        look="wide",
    )


def _folder(name: str, shelf: ExportFolder) -> Js:
    """Its content is built when it is first opened."""
    folder = el("details", el("summary", name, " ", el("small", f"{shelf.size:,}")))
    on(folder, "toggle", lambda _: folder.append(el("div", *_contents(shelf))), once=True)
    return folder


def _contents(shelf: ExportFolder) -> list[Js]:
    links = [el("p", link.title or link.url) for link in shelf.links[:MOST_LINKS_SHOWN]]
    if (more := len(shelf.links) - MOST_LINKS_SHOWN) > 0:
        links.append(el("p", f"and {more:,} more"))
    return [_folder(name, folder) for name, folder in shelf.sorted_folders()] + links
