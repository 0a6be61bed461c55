"""Addresses as documents link to them and as people type them."""

import re
from urllib.parse import urljoin

from shoal.readers.strings import clean

WEB = re.compile(r"https?://[^\s/]", re.IGNORECASE)
WITHOUT_SCHEME = re.compile(r"(?:[^\W_][\w-]*+\.)+[a-z]{2,24}(?::\d+)?(?:[/?#]\S*)?", re.IGNORECASE)


def web_address(reference: str, base: str | None = None) -> str:
    """Absolute and on the web, or else empty."""
    reference = clean(reference)
    if reference and base and not WEB.match(reference):
        try:
            reference = urljoin(base, reference)
        except ValueError:
            return ""
    return reference if WEB.match(reference) else ""


def typed_address(text: str) -> str:
    """People leave out the scheme, and feed readers have one of their own."""
    text = re.sub(r"^feed:(?://)?", "", clean(text), flags=re.IGNORECASE)
    return f"https://{text}" if WITHOUT_SCHEME.fullmatch(text) else text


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
