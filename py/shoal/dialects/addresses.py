"""Which addresses a browser refuses. Firefox and Chrome skip them in an import without a word.

The rules are the URL Standard's, with Firefox's few additions. In doubt an address passes.
"""

import re
from ipaddress import IPv6Address
from unicodedata import bidirectional, normalize
from urllib.parse import unquote

ORDINARY = re.compile(r"https?://(?:(?!xn--)[a-z0-9-]+\.)+[a-z]+(?:/|\Z)")  # a shortcut, for speed
SCHEME = re.compile(r"([a-z][a-z0-9+.-]*):(.*)", re.IGNORECASE | re.DOTALL)
WEB_SCHEMES = ("http", "https", "ftp", "ws", "wss")
WRAPPING_SCHEMES = ("view-source", "jar")
HOST_AND_PORT = re.compile(r"(?:.*@)?(\[.*\]|[^:@]*)(?::0*([0-9]{0,5}))?")
NOT_IN_A_HOST = re.compile(r"[\0 #/:<>?@\[\\\]^|]")
NOT_IN_A_DOMAIN = re.compile('[\0-\x1f\x7f-\x9f%*"\u200e\u200f\u202a-\u202e\ufffd]')
NUMBER = re.compile(r"0x[0-9a-f]*|[0-9]+")
HIGHEST_PORT = 65_535


def is_parsable(url: str) -> bool:
    if ORDINARY.match(url):
        return True
    if not (parts := SCHEME.match(re.sub(r"[\t\n\r]", "", url))):
        return False
    scheme, rest = parts[1].lower(), parts[2]
    if scheme in WRAPPING_SCHEMES:
        return bool(SCHEME.match(rest))
    is_web = scheme in WEB_SCHEMES
    if not is_web and (scheme == "file" or not rest.startswith("//")):
        return True
    rest = rest.replace("\\", "/").lstrip("/") if is_web else rest[2:]
    place = HOST_AND_PORT.fullmatch(re.split("[/?#]", rest, maxsplit=1)[0])
    if not place or int(place[2] or 0) > HIGHEST_PORT:
        return False
    host = place[1]
    try:
        if host.startswith("[") and host.endswith("]"):
            return not IPv6Address(host[1:-1]).scope_id
        return _is_domain(host) if is_web else not NOT_IN_A_HOST.search(host)
    except ValueError:  # from a number, or from a label in Punycode
        return False


def plain_address(url: str) -> str:
    """Browsers respell what they import: the host's case, escapes, a slash after a bare host."""
    scheme, _, rest = unquote(url).partition("://")
    host, _, path = rest.partition("/")
    return f"{scheme.lower()}://{host.lower()}/{path}" if rest else url


def is_same_address(first: str, second: str) -> bool:
    return first == second or plain_address(first) == plain_address(second)


def _is_domain(host: str) -> bool:
    name = normalize("NFKC", unquote(host)).lower()
    labels = [
        label[4:].encode().decode("punycode") if label.startswith("xn--") else label
        for label in name.removesuffix(".").split(".")
    ]
    if not name or NOT_IN_A_HOST.search(name) or any(map(NOT_IN_A_DOMAIN.search, labels)):
        return False
    if NUMBER.fullmatch(labels[-1]):
        return _is_ipv4(labels)
    return name.isascii() or not any(map(_runs_both_ways, labels))


def _runs_both_ways(label: str) -> bool:
    directions = set(map(bidirectional, label))
    return "L" in directions and not directions.isdisjoint(("R", "AL"))


def _is_ipv4(labels: list[str]) -> bool:
    """The last number stands for all the bytes that are left."""
    if len(labels) > 4 or not all(map(NUMBER.fullmatch, labels)):
        return False
    *first, last = (
        int(label[2:] or "0", 16) if "x" in label else int(label, 8 if label[0] == "0" else 10)
        for label in labels
    )
    return all(number < 256 for number in first) and last < 1 << 8 * (4 - len(first))
