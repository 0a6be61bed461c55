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
