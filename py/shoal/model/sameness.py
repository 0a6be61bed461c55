"""When two addresses probably lead to one page, and what two bookmarks of it make together."""

import re
from typing import TypeVar

from msgspec.structs import replace

from shoal.model.folders import Place
from shoal.model.items import Extra, Item

_PARTS = re.compile(r"https?://(?:www\.)?([^/?#]*)([^?#]*)\??([^#]*)#?(.*)", re.I | re.S)
_TRACKING = re.compile(
    r"(?:utm_\w+|fbclid|gclid|dclid|gbraid|wbraid|msclkid|yclid|igshid|mc_[ce]id|_hs(?:enc|mi)"
    r"|mkt_tok|ref_src|_ga|at_(?:medium|campaign)|cmp|ito|rss|(?:ref|source)=(?:rss|feed))(?:=|$)",
    re.IGNORECASE,
)
Bookmark = TypeVar("Bookmark", Item, Extra)


def page_key(url: str) -> str:
    """A web address without its scheme, www, final slash, tracking and fragment."""
    if not (parts := _PARTS.fullmatch(url)):
        return url
    host, path, query, fragment = parts.groups()
    kept = query and "&".join(p for p in query.split("&") if p and not _TRACKING.match(p))
    is_route = fragment.startswith("!") or "/" in fragment  # in a web app the fragment is the page
    return f"{host.lower()}{path.rstrip('/')}?{kept}#{fragment if is_route else ''}"


def joined(first: Bookmark, second: Bookmark) -> Bookmark:
    """The first, with the folders and tags of both, the older date, and whatever it lacks."""
    dates = [date for date in (first.date, second.date) if date is not None]
    return replace(
        first,
        title=first.title if first.title not in ("", first.url) else second.title or first.title,
        text=first.text or second.text,
        date=min(dates, default=None),
        folders=tuple(dict.fromkeys(first.folders + second.folders)),
        tags=tuple(dict.fromkeys(first.tags + second.tags)),
        places=_joined_places(first.places, second.places),
        icon=first.icon or second.icon,
        attributes=tuple((dict(second.attributes) | dict(first.attributes)).items()),
    )


def _joined_places(first: tuple[Place, ...], second: tuple[Place, ...]) -> tuple[Place, ...]:
    """Once in each folder, and not loose as well."""
    held = {place.folder for place in first}
    gained = [p for p in second if p.folder not in held and not (held and p.is_loose)]
    return (*(place for place in first if not (gained and place.is_loose)), *gained)
