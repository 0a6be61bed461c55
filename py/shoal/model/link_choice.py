"""Which of a library's links are checked."""

from collections.abc import Iterable

from shoal.model.items import Item


def links_to_check(items: Iterable[Item]) -> list[str]:
    """Not those of feed entries, which come and go, unless starred. The longest unchecked first."""
    kept = (item for item in items if item.kind != "entry" or item.starred)
    ordered = sorted(kept, key=lambda item: (item.check.at if item.check else 0, item.id))
    return list(dict.fromkeys(item.url for item in ordered if item.url))
