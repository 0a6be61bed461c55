"""What fetching an address gives, and what to tell the person when it fails."""

from dataclasses import dataclass
from typing import Protocol

from shoal.model.errors import RefusalError

TIMEOUT_SECONDS = 30  # for a whole answer
MAX_ANSWER_BYTES = 32 * 2**20  # the largest podcast feeds are half of it

NOT_A_FEED = "The address does not give a feed."
TOO_LARGE = f"The answer is larger than {MAX_ANSWER_BYTES >> 20} MB, which is the limit."
REFUSES_OTHER_SITES = "The site is up, but does not let pages on other sites read it (CORS)."
UNREACHABLE = "It could not be reached: the address may be wrong, the site down, or you offline."
UNREADABLE = "It is down, or does not let pages on other sites read it (CORS)."
REDIRECTS = "Not followed: it redirects, and a browser does not say where to before going there."


@dataclass(frozen=True)
class Answer:
    url: str  # after any redirects
    status: int
    data: bytes
    retry_after: str = ""  # most servers hide this header from other origins


class BlockedError(RefusalError):
    """No answer that the page may read, which a proxy could change."""


class StoppedError(Exception):
    """The person pressed Stop. What has arrived is kept."""


class Network(Protocol):
    """Both raise StoppedError as soon as the person stops the job."""

    async def fetch(self, url: str, follow_redirects: bool = True) -> Answer:
        """GET, with no cookies and no referrer. Raises RefusalError if no answer comes."""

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
