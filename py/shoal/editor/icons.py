"""Sites' icons, as bookmark files carry them. Each is stored once, however many links share it."""

from shoal.model.items import Item
from shoal.model.library import Library

SECOND_LEVELS = {"ac", "co", "com", "edu", "gov", "net", "org"}  # as in bbc.co.uk


def icon_of(library: Library, link: Item) -> str:
    """A `data:image/…` address, which loads without a request. Empty if the link has no icon."""
    return library.icons.get(link.icon, "")


def letter_of(item: Item) -> str:
    """What stands in for an icon: the initial of the site's own name, as W for en.wikipedia.org."""
    if item.kind == "record" and item.authors:  # whose site is nearly always doi.org
        return item.source[:1].upper()[:1] or "·"
    *before, _ = item.site.split(".")
    name = next((part for part in reversed(before) if part not in SECOND_LEVELS), item.label)
    return next(filter(str.isalnum, name), "·").upper()[0]
