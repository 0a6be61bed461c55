"""How to put an export back in each browser, so that the browser ends with the same tree."""

from dataclasses import dataclass
from itertools import count

from shoal.model.folders import ROOTS, TOOLBAR
from shoal.model.items import is_keyword_search
from shoal.model.library import Library
from shoal.writers.folders import ExportFolder

DROP_IT = "If your bookmarks have changed since you brought them here, drop it on Shoal first."


@dataclass(frozen=True)
class BrowserSteps:
    name: str
    export: str  # the kind of export to download
    steps: list[str]
    losses: str = ""  # what the browser cannot take


def last_browser(library: Library) -> str:
    """Which browser the latest imported file came from, as a key of `browser_steps`."""
    known = (each for each in library.snapshots.values() if each.browser)
    latest = max(known, key=lambda snapshot: snapshot.serial, default=None)
    return latest.browser if latest else "chrome"


def browser_steps(top: ExportFolder) -> dict[str, BrowserSteps]:
    """Each starts with a fresh copy, so that no step deletes what is in no file."""
    return {
        "chrome": _chrome(top),
        "edge": _beside_the_old(
            "Edge",
            "Favorites › … › Export favorites",
            "Favorites › … › Import favorites › Favorites or bookmarks HTML file",
        ),
        "firefox": _firefox(top),
        "safari": _beside_the_old(
            "Safari",
            "File › Export Browsing Data to File",
            "File › Import Browsing Data from File or Folder",
        ),
    }


def _chrome(top: ExportFolder) -> BrowserSteps:
    """`ProfileWriter::AddBookmarks` in Chromium decides where an import goes."""
    steps = [
        f"In the bookmark manager, choose ⋮ › Export bookmarks, and keep that file. {DROP_IT}",
        "Delete all the bookmarks there. Unless the bookmarks bar is empty, Chrome puts the whole "
        "import in one folder.",
        "Choose ⋮ › Import bookmarks, and pick the file that you download here.",
    ]
    toolbar = top.root(TOOLBAR)
    if not (toolbar and toolbar.size):
        steps.append("Everything lands on the bar. Select it all, and drag it to Other bookmarks.")
    elif top.size > toolbar.size:
        steps.append(
            f"Open the folder {_chromes_wrapper(toolbar)}, the last on the bar. Drag all that it "
            "holds to Other bookmarks, and delete the empty folder."
        )
    losses = "Chrome has no separators, tags or notes, and does not take the dates of folders."
    if any(not folder.size and folder.id not in ROOTS for folder in top.walk()):
        losses += " It leaves out empty folders."
    if any(is_keyword_search(entry.link) for folder in top.walk() for entry in folder.links):
        losses += " It makes no bookmark of a keyword search."
    if any(len({f.name for f in folder.folders}) < len(folder.folders) for folder in top.walk()):
        losses += " It joins folders that have the same name and place."
    return BrowserSteps("Chrome, Brave", "bookmarks", steps, losses)


def _chromes_wrapper(toolbar: ExportFolder) -> str:
    """An earlier import may have left the person a folder of that name, which must stay."""
    taken = {folder.name for folder in toolbar.folders if folder.size}
    names = (f"Imported ({number})" if number else "Imported" for number in count())
    return next(name for name in names if name not in taken)


def _firefox(top: ExportFolder) -> BrowserSteps:
    """Its HTML import ignores the toolbar's mark, so the way back is a backup."""
    is_from_a_backup = bool(top.record.guid)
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
