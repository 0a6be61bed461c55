"""What an address tells by itself: whether it may be asked, and what kind of page it is."""

import re
from urllib.parse import unquote, urlsplit

from shoal.engine.web.private import is_public
from shoal.model.items import site_of
from shoal.readers.addresses import page_key, web_address

NOT_ON_THE_WEB = "It is not a web address."
PRIVATE = "It is a local or private address."
HAS_SECRET = "It carries a login or a token."

LOGIN = re.compile(r"\w+://[^/?#]*@")
PARAMETER = re.compile(r"[?&;#]([\w.-]+)=([^&;#?]+)")
SECRET_NAME = re.compile(
    r".*(?:token|secret|passw(?:or)?d|signature|credential|sess(?:ion)?_?id|"
    r"(?:api|access|auth|private)[_-]?key)|pwd|pass|auth|authorization|jwt|otp|sig",
    re.IGNORECASE,
)
# Under these names a short value is mostly a product's code or a story's number.
MAYBE_SECRET_NAME = re.compile(
    r"(?:.*[_-])?(?:key|code|ticket|sid|session|hash|nonce|invite)|rlkey|oobcode|resourcekey", re.I
)
RANDOM = re.compile(r"(?=.*\d)(?=.*[a-zA-Z])[\w+/=.-]{16,}")
WEB_TOKEN = re.compile(r"eyJ[\w-]{8,}\.[\w-]{8,}\.")
# One request to such an address may use it up, or unsubscribe the person.
ACTION = re.compile(
    r"/(?:[\w-]*[_-])?(?:unsubscribe|opt-?out|reset|verify|confirm|activate|magic|invite|token)"
    r"(?:[_-]\w+)?(?:\.\w+)?(?=[/?])(.*)",
    re.IGNORECASE,
)
HOME_PATH = re.compile(
    r"(?:/[a-z]{2}(?:[_-][a-z]{2})?)?(?:/(?:index|default|home)(?:\.\w+)?)?/*", re.IGNORECASE
)
SIGN_IN = re.compile(
    r"(?<![\w-])(?:log-?in|log-?on|sign[_-]?in|servicelogin|wp-login|auth|authwall|oauth2?|sso|consent)"
    r"(?![\w-])",
    re.IGNORECASE,
)


def why_skipped(url: str, private: bool) -> str:
    """Empty if the address may be asked. `private` allows local and private ones."""
    if not _is_well_formed(url):
        return NOT_ON_THE_WEB
    return HAS_SECRET if has_secret(url) else why_not_followed(url, private)


def why_not_followed(url: str, private: bool) -> str:
    """A token in a redirect is the site's own, so it is no reason."""
    if not _is_well_formed(url) or site_of(url).endswith((".onion", ".i2p")):
        return NOT_ON_THE_WEB
    if LOGIN.match(url):
        return HAS_SECRET
    return "" if private or is_public(url) else PRIVATE


def has_secret(url: str) -> bool:
    plain = unquote(url)
    action = ACTION.search(plain)
    return bool(
        LOGIN.match(url)
        or WEB_TOKEN.search(plain)
        or (action and any(map(_is_random, re.split(r"[/?&=#]", action[1]))))
        or any(
            SECRET_NAME.fullmatch(name) or (MAYBE_SECRET_NAME.fullmatch(name) and _is_random(value))
            for name, value in PARAMETER.findall(plain)
        )
    )


def is_deep(url: str) -> bool:
    """A fragment does not count, since it stays with the link through any redirect."""
    query = page_key(url).partition("#")[0].partition("?")[2]  # without tracking
    return bool(query) or not HOME_PATH.fullmatch(urlsplit(url).path)


def is_home_page(url: str, came_from: str) -> bool:
    """Not where the query names a page, as on many blogs."""
    parts, before = urlsplit(url), urlsplit(came_from)
    names_a_page = re.search(r"(?:^|&)(?:p|id|\w+_id|page|title)=", parts.query)
    keeps_query = before.query and before.query in parts.query and HOME_PATH.fullmatch(before.path)
    return bool(HOME_PATH.fullmatch(parts.path)) and not (names_a_page or keeps_query)


def is_sign_in(url: str) -> bool:
    parts = urlsplit(url)
    return bool(SIGN_IN.search(parts.netloc + parts.path))


def _is_random(value: str) -> bool:
    """Not words joined by hyphens, as in the address of an article."""
    return bool(RANDOM.fullmatch(value)) and len(re.findall(r"(?:^|-)[a-z]{3,}(?=-|$)", value)) < 2


def _is_well_formed(url: str) -> bool:
    try:
        return bool(web_address(url) and urlsplit(url).hostname)
    except ValueError:
        return False
