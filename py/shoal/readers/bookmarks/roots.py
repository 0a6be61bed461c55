"""Which browser wrote a file of bookmark HTML, and which of its folders are the browser's own."""

import re

from shoal.model.folders import Root
from shoal.model.sources import Browser
from shoal.readers.bookmarks.folders import FAVOURITES, ROOT_NAMES
from shoal.readers.bookmarks.nodes import FolderNode

# Only Safari opens an HTML element, and has no list around its top level.
SAFARI = re.compile(r"<html>(?:(?!<dl).)*?<dt>\s*<h3", re.IGNORECASE | re.DOTALL)
FIREFOX_SIGNS = (
    "Content-Security-Policy",
    "UNFILED_BOOKMARKS_FOLDER",
    " ICON_URI=",
    "<H1>Bookmarks Menu",
)
# Shoal's own export and Internet Explorer's have some of those signs too.
OTHER_SIGNS = ("automatically generated file. -->", " LAST_VISIT=")
# The folders in which a service keeps its unfiled links, by a sign of its export.
SERVICES = {
    "<title>raindrop.io": ("unsorted",),
    "<title>pocket export": ("unread", "read archive"),
    "<title>instapaper": ("unread", "archive", "starred"),
}
HEAD_LENGTH = 1000


def marked_root(heading: dict[str, str]) -> Root:
    if heading.get("personal_toolbar_folder", "").lower() == "true":
        return "toolbar"
    if heading.get("id") == "com.apple.ReadingList":
        return "reading"
    return "other" if "unfiled_bookmarks_folder" in heading else ""


def browser_of(text: str) -> Browser:
    if SAFARI.search(text[:HEAD_LENGTH]):
        return "safari"
    if any(sign in text for sign in OTHER_SIGNS):
        return ""
    if any(sign in text for sign in FIREFOX_SIGNS):
        return "firefox"
    return "chrome" if 'PERSONAL_TOOLBAR_FOLDER="true"' in text else ""


def settle_roots(top: FolderNode, text: str, browser: Browser) -> None:
    """A root is at the top level, and is marked or has a name that only a browser would give."""
    tops = _folders(top)
    marked = {folder.root for folder in tops}
    head = text[:HEAD_LENGTH].lower()
    states = next((names for sign, names in SERVICES.items() if sign in head), ())
    for folder in tops:
        name, inner = folder.name.strip().lower(), _folders(folder)
        if not folder.root and "toolbar" not in marked and any(f.root == "toolbar" for f in inner):
            # Opera wraps its roots in a further folder.
            folder.root = "main"
            marked.add("toolbar")
            settle_roots(folder, "", browser)
            continue
        _unmark(inner)
        if folder.root:
            continue
        is_first = folder is top.children[0]
        if browser == "safari" and is_first and name in FAVOURITES:
            folder.root = "toolbar"
        elif name in states or (name == "unlabeled" and not browser):  # Google Bookmarks
            folder.root = "main"
        elif (root := ROOT_NAMES.get(name, "")) not in marked:
            folder.root = root
        marked.add(folder.root)


def _folders(parent: FolderNode) -> list[FolderNode]:
    return [child for child in parent.children if isinstance(child, FolderNode)]


def _unmark(folders: list[FolderNode]) -> None:
    """A mark further down came with a file that was once imported, and means nothing now."""
    for folder in folders:
        folder.root = ""
        _unmark(_folders(folder))
