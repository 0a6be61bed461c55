"""Bookmarks that are seldom worth keeping."""

import re
from collections.abc import Iterator

from shoal.language.folder_names import HeapName, heap_name
from shoal.model.folders import ROOTS, Entry
from shoal.model.library import Library
from shoal.model.proposals import Proposal, Why

_JUNK = re.compile(
    r"https?://(?:www\.)?(?:(?P<search>"
    r"(?:(?:google(?:\.com?)?(?:\.[a-z]{2})?|bing\.com|ecosia\.org|search\.brave\.com)/search"
    r"|(?:[a-z]{2}\.)?search\.yahoo\.com/search[^?]*|duckduckgo\.com/|baidu\.com/s"
    r"|yandex\.[a-z]{2,3}/search/?)\?(?:[^#]*&)?(?:q|p|wd|text)=[^&#])"
    r"|mozilla\.(?:org|com)/(?:[a-z]{2}(?:-[a-z]{2})?/)?"
    r"(?:firefox/(?:central|help|customize|community|about)|about|contribute)/?(?:\?|$)"
    r"|support\.mozilla\.org/(?:[a-z-]{2,5}/)?"
    r"(?:products/firefox/?(?:\?|$)|kb/customize-firefox-controls-buttons-and-toolbars\?))",
    re.IGNORECASE,
)
SEARCH, DEFAULT = "A search that was never filed", "It came with the browser"


def junk(library: Library) -> Iterator[Proposal]:
    for item in library.items.values():
        if item.kind == "bookmark" and (found := _JUNK.match(item.url or "")):
            entries, is_search = library.entries_of(item.id), bool(found["search"])
            is_meant = any(_is_meant(library, entry, is_search) for entry in entries)
            if not (is_meant or item.edited or item.starred):
                yield Proposal(Why.JUNK, item.id, reason=SEARCH if is_search else DEFAULT)


def _is_meant(library: Library, entry: Entry, is_search: bool) -> bool:
    """Firefox puts its own links in a root, or in a folder with its name."""
    if entry.uses or entry.placed == "person":
        return True
    if not (entry.by_person and entry.group):
        return False
    name = library.folders[entry.parent].name
    if is_search:
        return heap_name(name) != HeapName.CATCH_ALL
    return entry.parent not in ROOTS and "firefox" not in name.casefold()
