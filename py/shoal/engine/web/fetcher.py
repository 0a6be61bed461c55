"""Fetching politely: at a pace, waiting when asked, and through the person's proxy if need be."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from time import monotonic, time
from urllib.parse import quote

from shoal.engine.web.links.addresses import why_not_followed
from shoal.engine.web.private import is_public, is_public_page
from shoal.engine.web.statuses import (
    BUSY,
    DEFAULT_WAIT,
    LONGEST_WAIT,
    MOST_REDIRECTS,
    TOO_MANY_REDIRECTS,
    retry_seconds,
)
from shoal.model.errors import RefusalError
from shoal.model.items import site_of
from shoal.protocol.network import (
    UNREACHABLE,
    Answer,
    BlockedError,
    Network,
    NoSuchNameError,
    explain_status,
)

FORBIDDEN = 403  # how many sites answer a browser's request from another site


@dataclass
class Fetcher:
    network: Network
    proxy: str = ""
    pause: float = 0  # seconds between two requests to one site
    retries: int = 0
    on_wait: Callable[[float], None] = lambda seconds: None
    last_requests: dict[str, float] = field(default_factory=dict)  # when each site was last asked
    has_access: bool = False  # to all sites, and to where their redirects lead
    was_blocked: bool = False

    async def get(self, url: str, follow_redirects: bool = True) -> Answer:
        """A successful answer, or a RefusalError that says what probably happened."""
        for attempt in range(self.retries + 1):
            await self.wait_turn(url, self.pause)
            self.last_requests[site_of(url)] = monotonic()
            answer = await (
                self._follow(url) if self.has_access else self.ask(url, follow_redirects)
            )
            asked = retry_seconds(answer, time())
            seconds = DEFAULT_WAIT * 2**attempt if asked is None else asked
            if answer.status not in BUSY or attempt == self.retries or seconds > LONGEST_WAIT:
                break
            self.on_wait(seconds)
            await self.network.wait(seconds)
        if not answer.is_success:
            self.was_blocked |= answer.status == FORBIDDEN and not self.has_access
            raise RefusalError(explain_status(answer.status))
        return answer

    async def wait_turn(self, url: str, pause: float) -> None:
        """Until so many seconds after the last request to its site."""
        if pause and (last := self.last_requests.get(site_of(url))) is not None:
            await self.network.wait(max(0, last + pause - monotonic()))

    async def ask(self, url: str, follow_redirects: bool, only_head: bool = False) -> Answer:
        """Once, whatever the status. With access to all sites, redirects are left to the caller."""
        if self.has_access:
            return await self.network.fetch_once(url, only_head)
        try:
            return await self.network.fetch(url, follow_redirects, only_head)
        except BlockedError:
            # A proxy on the web cannot reach a private address, and should not learn of it.
            if not self.proxy or (is_public(self.proxy) and not is_public(url)):
                self.was_blocked = True
                raise
        try:
            answer = await self.network.fetch(through(self.proxy, url), follow_redirects, only_head)
        except RefusalError as refusal:
            self.was_blocked = True
            raise BlockedError(f"Your proxy failed too. {refusal}") from refusal
        return replace(answer, url=url, by_proxy=True)

    async def _follow(self, url: str) -> Answer:
        """Nothing hides a private address here, so no public site may lead to one."""
        for _ in range(MOST_REDIRECTS + 1):
            try:
                answer = await self.network.fetch_once(url)
            except NoSuchNameError as error:  # which a browser may say when it is offline, too
                raise RefusalError(UNREACHABLE) from error
            if not answer.location:
                return answer
            if reason := why_not_followed(answer.location, private=not is_public_page(url)):
                raise RefusalError(f"Its redirect was not followed. {reason}")
            url = answer.location
        raise RefusalError(TOO_MANY_REDIRECTS)


def through(proxy: str, url: str) -> str:
    """Proxies take the address either escaped in a parameter, or as it is in their path."""
    if "{url}" in proxy:
        return proxy.replace("{url}", quote(url, safe=""))
    if proxy.endswith(("=", "?")):
        return proxy + quote(url, safe="")
    return f"{proxy.removesuffix('/')}/{url}"
