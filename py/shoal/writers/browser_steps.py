"""How to put an export back in each browser, so that the browser ends with the same tree."""

from dataclasses import dataclass
from itertools import count

from shoal.model.folders import MAIN, TOOLBAR, Folder
from shoal.model.library import Library
from shoal.model.sources import Snapshot
from shoal.writers.browser_losses import chromes_losses, firefoxs_losses
from shoal.writers.firefox_queries import with_queries_mended

DROP_IT = (
    "Keep that file. Unless you have just done so, drop it on Shoal and open this preview again, "
    "so that the download lacks nothing."
)
CHROME = "Chrome, Brave"
CHROME_EXPORT = "In the bookmark manager, choose ⋮ › Export bookmarks"
CHROME_IMPORT = (
    "Choose ⋮ › Import bookmarks, and pick the file that you download here. If Chrome saves "
    "bookmarks in your account, all of them go there, even those that were only on this device."
)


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


def browser_steps(library: Library, tree: Snapshot) -> dict[str, BrowserSteps]:
    """No step deletes anything until Shoal has read a file with all that such a browser holds."""
    exported = {source.browser for source in library.sources.values() if source.is_html}
    return {
        "chrome": _chrome(tree) if "chrome" in exported else _chrome_unseen(tree),
        "edge": _beside_the_old(
            "Edge",
            "Favorites › … › Export favorites",
            "Favorites › … › Import favorites › Favorites or bookmarks HTML file",
            is_seen="chrome" in exported,  # its export is the same as Chrome's
        ),
        "firefox": _firefox(tree, library),
        "safari": _beside_the_old(
            "Safari",
            "File › Export Browsing Data to File with only Bookmarks ticked, since the file would "
            "otherwise hold your passwords",
            "File › Import Browsing Data from File or Folder",
            is_seen="safari" in exported,
        ),
    }


def _chrome(tree: Snapshot) -> BrowserSteps:
    """`ProfileWriter::AddBookmarks` in Chromium decides where an import goes."""
    steps = [
        f"{CHROME_EXPORT}. {DROP_IT}",
        "Delete all the bookmarks there. Unless the bookmarks bar is empty, Chrome puts the whole "
        "import in one folder. If Chrome syncs, they go from your other devices too, and what was "
        "in Mobile bookmarks comes back with the rest, outside that folder.",
        CHROME_IMPORT,
    ]
    if not (on_toolbar := len(tree.links(TOOLBAR))):
        steps.append("Everything lands on the bar. Select it all, and drag it to Other bookmarks.")
    elif len(tree.links()) > on_toolbar:
        steps.append(
            f"Open the folder {_chromes_wrapper(tree)}, the last on the bar. Drag all that it "
            "holds to Other bookmarks, and delete the empty folder."
        )
    return BrowserSteps(CHROME, "bookmarks", steps, chromes_losses(tree))


def _chrome_unseen(tree: Snapshot) -> BrowserSteps:
    steps = [
        f"{CHROME_EXPORT}, and drop that file on Shoal. Only such an export has all of Chrome's "
        "bookmarks: the Bookmarks file of a profile can lack those in your account.",
        "Open this preview again, for the steps that replace what Chrome has.",
        f"Or keep what Chrome has, and add to it. {CHROME_IMPORT}",
    ]
    return BrowserSteps(CHROME, "bookmarks", steps, chromes_losses(tree))


def _chromes_wrapper(tree: Snapshot) -> str:
    """An earlier import may have left the person a folder of that name, which must stay."""
    taken = {n.name for n in tree.children[TOOLBAR] if isinstance(n, Folder) and tree.links(n.id)}
    names = (f"Imported ({number})" if number else "Imported" for number in count())
    return next(name for name in names if name not in taken)


def _firefox(tree: Snapshot, library: Library) -> BrowserSteps:
    """Its HTML import ignores the toolbar's mark, so the way back is a backup."""
    backing_up = "In Manage bookmarks, choose Import and Backup › Backup"
    if tree.folders[MAIN].guid:  # which only a backup gives it
        steps = [
            f"{backing_up}. {DROP_IT}",
            "Choose Import and Backup › Restore › Choose File, and pick the file that you download "
            "here. It replaces all of Firefox's bookmarks, on every synced device too. What is at "
            "the top level above goes to the Bookmarks Menu.",
        ]
    else:
        steps = [
            f"{backing_up}, and drop that file on Shoal. Only a backup has all of Firefox's "
            "bookmarks: an HTML export leaves out Mobile Bookmarks.",
            "Open this preview again for the last step. Do not use Restore before then: it removes "
            "all that Shoal lacks, on every synced device too.",
        ]
    losses = firefoxs_losses(with_queries_mended(tree, library))
    return BrowserSteps("Firefox", "firefox", steps, losses)


def _beside_the_old(name: str, exporting: str, importing: str, *, is_seen: bool) -> BrowserSteps:
    old_ones = (
        f"Then delete the old ones. If {name} syncs, they go from your other devices too."
        if is_seen
        else "Keep the old ones, since Shoal has not read them."
    )
    steps = [
        f"Choose {exporting}. {DROP_IT}",
        f"Choose {importing}, and pick the file that you download here.",
        f"{name} adds it to the bookmarks that it has. Look it over, and drag the new folders to "
        f"where you want them. {old_ones}",
    ]
    return BrowserSteps(name, "bookmarks", steps)
