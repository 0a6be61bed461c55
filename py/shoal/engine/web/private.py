"""Telling addresses on the public web from those on the person's machine or network."""

import re
from ipaddress import ip_address

# Browsers and Python disagree on hosts with backslashes, escapes or a login, so those never pass.
AUTHORITY = re.compile(r"https?://(\[[\da-f:.]+\]|[^\s/?#@\\%:\[\]]+)(?::\d*)?(?:[/?#]|$)", re.I)
# A browser reads a name whose last label is a number, in any base, as an IP address.
DOMAIN = re.compile(r"(?:[a-z0-9_-]+\.)+([a-z][a-z0-9-]+)")
LOCAL_ENDINGS = re.compile(
    "localhost|localdomain|local|lan|home|corp|intranet|internal|private|arpa|box"
)


def is_public(url: str) -> bool:
    """By the address alone: a page cannot look names up."""
    if not (authority := AUTHORITY.match(url)):
        return False
    try:
        host = authority[1].encode("idna").decode().lower().removesuffix(".")
        if domain := DOMAIN.fullmatch(host):
            return not LOCAL_ENDINGS.fullmatch(domain[1])
        address = ip_address(host.strip("[]"))
    except ValueError:
        return False
    if address.version == 6 and not host.startswith(("[2", "[3")):  # the rest can wrap IPv4
        return False
    return address.is_global and not address.is_multicast


def is_public_page(url: str) -> bool:
    """A login in the address that a page came from does not make it a private one."""
    return is_public(re.sub(r"//[^/?#]*@", "//", url, count=1))
