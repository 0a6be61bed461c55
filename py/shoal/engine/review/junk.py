"""Bookmarks that are seldom worth keeping."""

import re
from collections.abc import Iterator

from shoal.model.folders import TOOLBAR, Entry
from shoal.model.items import Item
from shoal.model.library import Library
from shoal.model.proposals import Proposal, Why

_RULES = {
    "search": (
        0.7,
        "A saved search",
        r"(?:www\.)?(?:(?:google(?:\.com?)?(?:\.[a-z]{2})?|bing\.com|ecosia\.org|search\.brave\.com)"
        r"/search|(?:[a-z]{2}\.)?search\.yahoo\.com/search[^?]*|duckduckgo\.com/|baidu\.com/s"
        r"|yandex\.[a-z]{2,3}/search/?)\?(?:[^#]*&)?(?:q|p|wd|text)=[^&#]",
    ),
    "local": (
        0.6,
        "An address on one computer",
        r"(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])(?:[:/?#]|$)",
    ),
    "default": (
        0.9,
        "It came with the browser",
        r"(?:www\.)?mozilla\.(?:org|com)/(?:[a-z]{2}(?:-[a-z]{2})?/)?"
        r"(?:firefox/(?:central|help|customize|community|about)|about|contribute)/?(?:\?|$)"
        r"|support\.mozilla\.org/(?:[a-z-]{2,5}/)?"
        r"(?:products/firefox/?(?:\?|$)|kb/customize-firefox-controls-buttons-and-toolbars\?)",
    ),
}
_JUNK = re.compile(
    "https?://(?:" + "|".join(f"(?P<{name}>{rule[2]})" for name, rule in _RULES.items()) + ")",
    re.IGNORECASE,
)


def junk(library: Library) -> Iterator[Proposal]:
    for item in library.items.values():
        if item.kind == "bookmark" and (found := _JUNK.match(item.url or "")):
            rule = found.lastgroup or ""
            if not _is_in_use(item, library.entries_of(item.id), is_default=rule == "default"):
                yield Proposal(Why.JUNK, item.id, *_RULES[rule][:2])


def _is_in_use(item: Item, entries: tuple[Entry, ...], *, is_default: bool) -> bool:
    """A browser puts its own bookmarks on the toolbar; any other is there by choice."""
    on_toolbar = any(entry.group == TOOLBAR for entry in entries)
    has_keyword = any(entry.uses for entry in entries)
    return bool(item.edited) or item.starred or has_keyword or (on_toolbar and not is_default)
