"""Sites' icons, as bookmark files carry them. Each is stored once, however many links share it."""

from shoal.model.items import Extra, Item
from shoal.model.library import Library


def icon_of(library: Library, link: Item | Extra) -> str:
    """A `data:image/…` address, which loads without a request. Empty if the link has no icon."""
    return library.icons.get(link.icon, "")
