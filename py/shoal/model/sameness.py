"""When two addresses probably lead to one page."""

import re

_PARTS = re.compile(r"https?://(?:www\.)?([^/?#]*)([^?#]*)\??([^#]*)#?(.*)", re.I | re.S)
_TRACKING = re.compile(
    r"(?:utm_\w+|fbclid|gclid|dclid|gbraid|wbraid|msclkid|yclid|igshid|mc_[ce]id|_hs(?:enc|mi)"
    r"|mkt_tok|ref_src|_ga|at_(?:medium|campaign)|cmp|ito|rss|(?:ref|source)=(?:rss|feed))(?:=|$)",
    re.IGNORECASE,
)


def page_key(url: str) -> str:
    """A web address without its scheme, www, final slash, tracking and fragment."""
    if not (parts := _PARTS.fullmatch(url)):
        return url
    host, path, query, fragment = parts.groups()
    kept = query and "&".join(p for p in query.split("&") if p and not _TRACKING.match(p))
    is_route = fragment.startswith("!") or "/" in fragment  # in a web app the fragment is the page
    return f"{host.lower()}{path.rstrip('/')}?{kept}#{fragment if is_route else ''}"
