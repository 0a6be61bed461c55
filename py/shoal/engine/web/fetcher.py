"""Fetching politely: at a pace, waiting when asked, and through the person's proxy if need be."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from time import monotonic
from urllib.parse import quote

from shoal.engine.web.private import is_public
from shoal.model.errors import RefusalError
from shoal.model.items import site_of
from shoal.protocol.network import Answer, BlockedError, Network, explain_status

BUSY = (429, 503)
DEFAULT_WAIT = 5  # seconds, doubled each time, when the page cannot see Retry-After
LONGEST_WAIT = 120  # seconds; a site that asks for more is better tried another time


class LastRequests(dict[str, float]):
    """When each site was last asked. It outlasts a job, as the sites' limits do."""


@dataclass
class Fetcher:
    network: Network
    proxy: str = ""
    pause: float = 0  # seconds between two requests to one site
    retries: int = 0
    on_wait: Callable[[float], None] = lambda seconds: None
    last_requests: LastRequests = field(default_factory=LastRequests)

    async def get(self, url: str, follow_redirects: bool = True) -> Answer:
        """A successful answer, or a RefusalError that says what probably happened."""
        for attempt in range(self.retries + 1):
            await self._keep_pace(site_of(url))
            answer = await self._fetch(url, follow_redirects)
            asked = answer.retry_after.strip()
            seconds = int(asked[:9]) if asked.isdecimal() else DEFAULT_WAIT * 2**attempt
            if answer.status not in BUSY or attempt == self.retries or seconds > LONGEST_WAIT:
                break
            self.on_wait(seconds)
            await self.network.wait(seconds)
        if not 200 <= answer.status < 300:
            raise RefusalError(explain_status(answer.status))
        return answer

    async def _keep_pace(self, site: str) -> None:
        if self.pause and site in self.last_requests:
            await self.network.wait(max(0, self.last_requests[site] + self.pause - monotonic()))
        self.last_requests[site] = monotonic()

    async def _fetch(self, url: str, follow_redirects: bool) -> Answer:
        try:
            return await self.network.fetch(url, follow_redirects)
        except BlockedError:
            # A proxy on the web cannot reach a private address, and should not learn of it.
            if not self.proxy or (is_public(self.proxy) and not is_public(url)):
                raise
        try:
            answer = await self.network.fetch(through(self.proxy, url), follow_redirects)
        except RefusalError as refusal:
            raise RefusalError(f"Your proxy failed too. {refusal}") from refusal
        return replace(answer, url=url)


def through(proxy: str, url: str) -> str:
    """Proxies take the address either escaped in a parameter, or as it is in their path."""
    if "{url}" in proxy:
        return proxy.replace("{url}", quote(url, safe=""))
    if proxy.endswith(("=", "?")):
        return proxy + quote(url, safe="")
    return f"{proxy.removesuffix('/')}/{url}"
