"""Bookmarks whose addresses probably lead to the same page."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from shoal.editor.commands.items import remove
from shoal.model.items import Item
from shoal.model.library import Changes, Library

_PARTS = re.compile(r"https?://(?:www\.)?([^/?#]*)([^?#]*)\??([^#]*)#?(.*)", re.I | re.S)
_TRACKING = re.compile(
    r"(?:utm_\w+|fbclid|gclid|dclid|gbraid|wbraid|msclkid|yclid|igshid|mc_[ce]id|_hs(?:enc|mi)"
    r"|mkt_tok|ref_src|_ga)(?:=|$)",
    re.IGNORECASE,
)


def likely_duplicates(library: Library) -> list[list[Item]]:
    """Each set begins with the address that is best to keep."""
    alike: defaultdict[tuple[str, ...], list[Item]] = defaultdict(list)
    for item in library.items.values():
        if item.kind == "bookmark" and (parts := _PARTS.fullmatch(item.url or "")):
            host, path, query, fragment = parts.groups()
            kept = [pair for pair in query.split("&") if pair and not _TRACKING.match(pair)]
            # In a web app the fragment is the page.
            route = fragment if fragment.startswith("!") or "/" in fragment else ""
            alike[host.lower(), path.rstrip("/"), route, *kept].append(item)
    sets = [sorted(items, key=_preference) for items in alike.values() if len(items) > 1]
    return sorted(sets, key=lambda items: items[0].url or "")


def merge_duplicates(library: Library, sets: Iterable[Sequence[str]], now: int) -> Changes:
    """The first of each set gains all that the others had, and they go to the trash."""
    changes = Changes()
    for keys in sets:
        items = [library.items[key] for key in keys if key in library.items]
        if len(items) > 1:
            changes.update(remove(library, (item.id for item in items[1:]), now))
            changes.items[items[0].id] = replace(
                items[0],
                title=next((item.title for item in items if item.title), ""),
                text=next((item.text for item in items if item.text), ""),
                date=min((item.date for item in items if item.date is not None), default=None),
                folders=tuple(dict.fromkeys(folder for item in items for folder in item.folders)),
                tags=tuple(dict.fromkeys(tag for item in items for tag in item.tags)),
                note="\n\n".join(dict.fromkeys(item.note for item in items if item.note)),
                starred=any(item.starred for item in items),
            )
    return changes


def _preference(item: Item) -> tuple[bool, bool, int, str]:
    url = item.url or ""
    return not item.edited, not url.lower().startswith("https"), len(url), url
