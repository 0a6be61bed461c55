"""How to put an export back in each browser, so that the browser ends with the same tree."""

from dataclasses import dataclass
from itertools import count

from shoal.model.folders import MAIN, ROOTS, TOOLBAR, Folder
from shoal.model.library import Library
from shoal.model.sources import Snapshot

DROP_IT = "If your bookmarks have changed since you brought them here, drop it on Shoal first."


@dataclass(frozen=True)
class BrowserSteps:
    name: str
    export: str  # the kind of export to download
    steps: list[str]
    losses: str = ""  # what the browser cannot take


def last_browser(library: Library) -> str:
    """Which browser the latest imported file came from, as a key of `browser_steps`."""
    known = (each for each in library.sources.values() if each.browser)
    latest = max(known, key=lambda source: source.at, default=None)
    return latest.browser if latest else "chrome"


def browser_steps(tree: Snapshot) -> dict[str, BrowserSteps]:
    """Each starts with a fresh copy, so that no step deletes what is in no file."""
    return {
        "chrome": _chrome(tree),
        "edge": _beside_the_old(
            "Edge",
            "Favorites › … › Export favorites",
            "Favorites › … › Import favorites › Favorites or bookmarks HTML file",
        ),
        "firefox": _firefox(tree),
        "safari": _beside_the_old(
            "Safari",
            "File › Export Browsing Data to File",
            "File › Import Browsing Data from File or Folder",
        ),
    }


def _chrome(tree: Snapshot) -> BrowserSteps:
    """`ProfileWriter::AddBookmarks` in Chromium decides where an import goes."""
    steps = [
        f"In the bookmark manager, choose ⋮ › Export bookmarks, and keep that file. {DROP_IT}",
        "Delete all the bookmarks there. Unless the bookmarks bar is empty, Chrome puts the whole "
        "import in one folder.",
        "Choose ⋮ › Import bookmarks, and pick the file that you download here.",
    ]
    if not (on_toolbar := len(tree.links(TOOLBAR))):
        steps.append("Everything lands on the bar. Select it all, and drag it to Other bookmarks.")
    elif len(tree.links()) > on_toolbar:
        steps.append(
            f"Open the folder {_chromes_wrapper(tree)}, the last on the bar. Drag all that it "
            "holds to Other bookmarks, and delete the empty folder."
        )
    losses = "Chrome has no separators, tags or notes, and does not take the dates of folders."
    folders = [folder for folder in tree.folders.values() if folder.id not in ROOTS]
    if any(not tree.links(folder.id) for folder in folders):
        losses += " It leaves out empty folders."
    if any(entry.is_keyword_search for entry in tree.entries.values()):
        losses += " It makes no bookmark of a keyword search."
    if len({(folder.parent, folder.name) for folder in folders}) < len(folders):
        losses += " It joins folders that have the same name and place."
    return BrowserSteps("Chrome, Brave", "bookmarks", steps, losses)


def _chromes_wrapper(tree: Snapshot) -> str:
    """An earlier import may have left the person a folder of that name, which must stay."""
    taken = {n.name for n in tree.children[TOOLBAR] if isinstance(n, Folder) and tree.links(n.id)}
    names = (f"Imported ({number})" if number else "Imported" for number in count())
    return next(name for name in names if name not in taken)


def _firefox(tree: Snapshot) -> BrowserSteps:
    """Its HTML import ignores the toolbar's mark, so the way back is a backup."""
    is_from_a_backup = bool(tree.folders[MAIN].guid)
    caution = (
        "Drop it on Shoal before you go on. This library did not come from such a backup, so it "
        "may lack some of Firefox's bookmarks: an HTML export leaves out Mobile Bookmarks."
    )
    steps = [
        "In Manage bookmarks, choose Import and Backup › Backup, and keep that file. "
        + (DROP_IT if is_from_a_backup else caution),
        "Choose Import and Backup › Restore › Choose File, and pick the file that you download "
        "here. It replaces all of Firefox's bookmarks, and what is at the top level above goes to "
        "the Bookmarks Menu.",
    ]
    return BrowserSteps("Firefox", "firefox", steps, "Firefox has no descriptions or notes.")


def _beside_the_old(name: str, exporting: str, importing: str) -> BrowserSteps:
    steps = [
        f"Choose {exporting}, and keep that file. {DROP_IT}",
        f"Choose {importing}, and pick the file that you download here.",
        f"{name} adds it to the bookmarks that it has. Look it over, drag the new folders to "
        "where you want them, and delete the old ones.",
    ]
    return BrowserSteps(name, "bookmarks", steps)
