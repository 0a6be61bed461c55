"""Which links lack a title."""

from shoal.model.folders import TOOLBAR
from shoal.model.items import Item
from shoal.model.library import Library


def untitled_links(library: Library) -> list[Item]:
    items = (item for item in library.items.values() if item.kind == "bookmark")
    return [item for item in items if is_only_address(item) and not is_bare_icon(library, item)]


def is_only_address(item: Item) -> bool:
    """Whether its title is empty, or says no more than where it leads."""
    bare = (item.title.partition("://")[2] or item.title).rstrip("/")
    if " " in bare and bare not in (item.url or ""):
        return False
    return bare in ("", item.site, (item.url or "").partition("://")[2].rstrip("/"))


def is_bare_icon(library: Library, item: Item) -> bool:
    """People clear a title on the toolbar, so that only the icon shows."""
    entries = () if item.title else library.entries_of(item.id)
    return any(entry.group == TOOLBAR and not entry.title for entry in entries)
