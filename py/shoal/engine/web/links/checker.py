"""Asking many sites at once for their links, and each of them gently."""

from asyncio import Lock, Semaphore, gather
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic, time

from shoal.engine.web.links.addresses import why_not_followed, why_skipped
from shoal.engine.web.links.verdicts import judge
from shoal.engine.web.statuses import (
    BUSY,
    DEFAULT_WAIT,
    LONGEST_WAIT,
    MOST_REDIRECTS,
    TOO_MANY_REDIRECTS,
    TOO_MANY_REQUESTS,
    retry_seconds,
)
from shoal.model.errors import RefusalError
from shoal.model.items import site_of
from shoal.model.links import CheckedLink, LinkCheck, LinkStatus
from shoal.protocol.network import Answer, NoSuchNameError, PrivateAddressError, StoppedError

PAUSE = 0.5  # seconds from a site's answer to the next request
MOST_FAILURES = 3  # in a row; the rest of a silent or overloaded site's links would take hours
ASKS_FOR_TIME = "Not asked: the site wants fewer requests. Try again later."


@dataclass
class _SiteState:
    turn: Lock = field(default_factory=Lock)
    not_before: float = 0
    failures: int = 0
    has_answered: bool = False
    refusal: str = ""  # why its other links are not asked for


class LinkChecker:
    def __init__(
        self,
        ask: Callable[[str], Awaitable[Answer]],
        wait: Callable[[float], Awaitable[None]],
        on_checked: Callable[[CheckedLink], None],
        at_once: int,
        private: bool = False,
    ) -> None:
        """`ask` makes one request. A redirect that it leaves to the checker has a `location`."""
        self._ask, self._wait, self._on_checked = ask, wait, on_checked
        self._slots = Semaphore(at_once)
        self._private = private
        self._sites: defaultdict[str, _SiteState] = defaultdict(_SiteState)

    async def check(self, urls: Iterable[str]) -> None:
        """Until all are checked, or the person stops it."""
        by_site: defaultdict[str, list[str]] = defaultdict(list)
        for url in dict.fromkeys(urls):
            by_site[site_of(url)].append(url)

        async def check_site(links: list[str]) -> None:
            with suppress(StoppedError):
                for url in links:
                    self._on_checked(await self._check(url))

        # The site with most links takes longest, so it starts first.
        await gather(*map(check_site, sorted(by_site.values(), key=len, reverse=True)))

    async def _check(self, url: str) -> CheckedLink:
        def found(status: LinkStatus, reason: str) -> CheckedLink:
            return CheckedLink(LinkCheck(url, int(time()), status, reason))

        if reason := why_skipped(url, self._private):
            return found("skipped", reason)
        try:
            answers = [await self._answer(url)]
            while target := answers[-1].location:
                if reason := why_not_followed(target, self._private):
                    return found("skipped", f"Its redirect was not followed. {reason}")
                if len(answers) > MOST_REDIRECTS:
                    return found("unknown", TOO_MANY_REDIRECTS)
                answers.append(await self._answer(target))
        except NoSuchNameError as refusal:
            return found("dead", str(refusal))
        except PrivateAddressError as refusal:
            return found("skipped", str(refusal))
        except RefusalError as refusal:
            return found("unknown", str(refusal))
        return judge(url, answers, int(time()))

    async def _answer(self, url: str) -> Answer:
        """A redirect waits its turn too, since many links may lead to one site."""
        site = self._sites[site_of(url)]
        async with site.turn:
            answer = await self._ask_in_turn(site, url)
            if _wait_asked(answer) is not None and not site.refusal:
                answer = await self._ask_in_turn(site, url)
            return answer

    async def _ask_in_turn(self, site: _SiteState, url: str) -> Answer:
        if site.refusal:
            raise RefusalError(site.refusal)
        if (early := site.not_before - monotonic()) > 0:
            await self._wait(early)
        try:
            async with self._slots:
                answer = await self._ask(url)
        except (NoSuchNameError, PrivateAddressError):
            raise  # no request was sent
        except RefusalError as refusal:
            site.failures += 1
            site.not_before = monotonic() + PAUSE
            if site.failures >= MOST_FAILURES and not site.has_answered:
                site.refusal = f"Not asked, as its site gave no answer. {refusal}"
            raise
        asked = _wait_asked(answer)
        site.has_answered = True
        site.failures = 0 if asked is None else site.failures + 1
        site.not_before = monotonic() + max(PAUSE, asked or 0)
        if (asked or 0) > LONGEST_WAIT or site.failures > MOST_FAILURES:
            site.refusal = ASKS_FOR_TIME
        return answer


def _wait_asked(answer: Answer) -> float | None:
    asked = retry_seconds(answer, time()) if answer.status in BUSY else None
    return DEFAULT_WAIT if asked is None and answer.status == TOO_MANY_REQUESTS else asked
