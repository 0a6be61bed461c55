"""What fetching an address gives, and what to tell the person when it fails."""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Protocol

from shoal.model.errors import RefusalError

TIMEOUT_SECONDS = 30  # for a whole answer
MAX_ANSWER_BYTES = 32 * 2**20  # the largest podcast feeds are half of it
MAX_HEAD_BYTES = 2**20  # video sites put their title after half a megabyte of scripts
REDIRECT_STATUSES = 301, 302, 303, 307, 308
HEAD_END = re.compile(rb"</head\s*>", re.IGNORECASE)

Progress = Callable[[str, float], None]  # a label, and the share that is done

NOT_A_FEED = "The address does not give a feed."
TOO_LARGE = f"The answer is larger than {MAX_ANSWER_BYTES >> 20} MB, which is the limit."
REFUSES_OTHER_SITES = "The site is up, but does not let pages on other sites read it (CORS)."
UNREACHABLE = "It could not be reached: the address may be wrong, the site down, or you offline."
UNREADABLE = "It is down, or does not let pages on other sites read it (CORS)."
NO_SUCH_NAME = "The site's name no longer exists."
REDIRECTS = "Not followed: it redirects, and a browser does not say where to before going there."


@dataclass(frozen=True)
class Answer:
    url: str  # after any redirects
    status: int
    data: bytes
    retry_after: str = ""  # most servers hide this header from other origins
    content_type: str = ""
    location: str = ""  # where a redirect leads, which the page is not told
    etag: str = ""  # this and the next let the feeds command ask for changes only
    modified: str = ""
    by_proxy: bool = False

    @property
    def is_success(self) -> bool:
        return 200 <= self.status < 300

    @property
    def charset(self) -> str:
        named = re.search(r";\s*charset\s*=\s*[\"']?([\w.:-]+)", self.content_type, re.IGNORECASE)
        return named[1] if named else ""


class Content:
    """An answer's bytes as they arrive: all of them, or only the head of a page."""

    def __init__(self, status: int, content_type: str, only_head: bool) -> None:
        is_page = status < 300 and (not content_type or "html" in content_type.lower())
        self.is_enough = only_head and not is_page
        self.data = bytearray()
        self._only_head = only_head

    def add(self, piece: bytes) -> None:
        start = max(0, len(self.data) - 16)  # the tag may span two pieces
        self.data += piece
        if not self._only_head:
            if len(self.data) > MAX_ANSWER_BYTES:
                raise RefusalError(TOO_LARGE)
        elif (end := HEAD_END.search(self.data, start)) or len(self.data) > MAX_HEAD_BYTES:
            del self.data[end.end() if end else self.data.rfind(b">") + 1 :]
            self.is_enough = True


class BlockedError(RefusalError):
    """No answer that the page may read, which a proxy could change."""


class NoSuchNameError(RefusalError):
    """The site's name does not resolve, although others do."""


class PrivateAddressError(RefusalError):
    """The site's name resolves only to local or private addresses."""


class StoppedError(Exception):
    """The person pressed Stop. What has arrived is kept."""


class Network(Protocol):
    def fetching(self, channel: str) -> AbstractContextManager[Progress]:
        """Within it, `fetch` and `wait` raise StoppedError once the page sends Stop."""

    async def fetch(
        self, url: str, follow_redirects: bool = True, only_head: bool = False
    ) -> Answer:
        """GET, with no cookies and no referrer. Raises RefusalError if no answer comes."""

    async def fetch_once(self, url: str, only_head: bool = False) -> Answer:
        """Only with access to all sites. A redirect is not followed, but named in the answer."""

    async def wait(self, seconds: float) -> None: ...


def too_slow(seconds: float) -> str:
    return f"It did not answer within {seconds:g} seconds."


def explain_status(status: int) -> str:
    causes = {
        401: "It asks for a login",
        403: "The site refuses access",
        404: "There is nothing at this address",
        410: "It has been taken down",
        429: "The site asks for fewer requests",
        503: "The site is too busy or under repair",
    }
    general = "The site has a fault" if status >= 500 else "The site refused the request"
    return f"{causes.get(status, general)} (HTTP {status})."
