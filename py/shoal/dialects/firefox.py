"""The words of Firefox's JSON backups, which Shoal both reads and writes."""

from typing import NamedTuple

from shoal.model.folders import Root

FOLDER = "text/x-moz-place-container"
LINK = "text/x-moz-place"
SEPARATOR = "text/x-moz-place-separator"


class FirefoxRoot(NamedTuple):
    root: Root
    guid: str
    shown_as: str  # a backup titles its roots "menu", "toolbar" and so on


FIREFOX_ROOTS = {
    "bookmarksMenuFolder": FirefoxRoot("main", "menu________", "Bookmarks Menu"),
    "toolbarFolder": FirefoxRoot("toolbar", "toolbar_____", "Bookmarks Toolbar"),
    "unfiledBookmarksFolder": FirefoxRoot("other", "unfiled_____", "Other Bookmarks"),
    "mobileFolder": FirefoxRoot("mobile", "mobile______", "Mobile Bookmarks"),
}
# A backup's name for each of a link's attributes.
BACKUP_KEYS = {
    "icon_uri": "iconUri",
    "shortcuturl": "keyword",
    "post_data": "postData",
    "last_charset": "charset",
}
