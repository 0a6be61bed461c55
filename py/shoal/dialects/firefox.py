"""The words of Firefox's JSON backups, which Shoal both reads and writes."""

import re
from string import punctuation
from typing import NamedTuple
from urllib.parse import quote, unquote

from shoal.dialects.addresses import is_parsable
from shoal.model.folders import Root

FOLDER = "text/x-moz-place-container"
LINK = "text/x-moz-place"
SEPARATOR = "text/x-moz-place-separator"
QUERY = "place:"  # the scheme of a saved search, and of a shortcut to a folder
NUMBERED_FOLDER = re.compile(r"(?<=[:&])folder=(\d+)")  # as a query named one before Firefox 62
AS_TEXT = "data:text/plain;charset=utf-8;of=address,"
LONGEST_ADDRESS, LONGEST_TITLE = 65_536, 4096
LONGEST_ESCAPE = 12  # of one character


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


def wrapped_address(url: str) -> str:
    """Restore skips an address that does not parse, so it becomes a page that shows it."""
    return url if is_parsable(url) else AS_TEXT + quote(url, safe=":/?&=@")


def unwrapped_address(url: str) -> str:
    return unquote(url.removeprefix(AS_TEXT)) if url.startswith(AS_TEXT) else url


def is_too_long(url: str) -> bool:
    """Firefox measures an address with its escapes, and a script needs none for a space."""
    if len(AS_TEXT) + LONGEST_ESCAPE * len(url) <= LONGEST_ADDRESS:
        return False
    plain = punctuation + " " * url.lower().startswith(("javascript:", "data:"))
    return len(quote(wrapped_address(url), safe=plain)) > LONGEST_ADDRESS
