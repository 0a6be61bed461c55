"""Links to other sites, which learn nothing of this page."""

import js

from shoal.browser.dom import Child, el
from shoal.browser.ffi import Js
from shoal.language.wording import safe_link

NEW_TAB = {"target": "_blank", "rel": "noopener noreferrer"}


def link_to(url: str | None, *content: Child) -> Js:
    """A link if the address is safe to follow, and otherwise plain text."""
    if link := safe_link(url):
        return el("a", *content, href=link, **NEW_TAB)
    return el("span", *content)


def open_link(link: str) -> None:
    js.open(link, *NEW_TAB.values())
