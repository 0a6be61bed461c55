"""Checking links from the browser. The page can read only the sites that allow it."""

from msgspec.structs import replace

from shoal.engine.handlers import handles
from shoal.engine.session import Session
from shoal.engine.web.downloads import Arrival, Downloads
from shoal.engine.web.private import is_public
from shoal.language.wording import counted
from shoal.model.links import CheckedLink
from shoal.protocol.jobs.web import CHECK_LINKS, CheckLinks, Downloaded, Fetch
from shoal.protocol.network import NO_SUCH_NAME, UNREACHABLE, Answer, BlockedError
from shoal.readers.formats import TEXT_PACKAGES
from shoal.readers.reading import Reading

AT_ONCE = 16  # requests
UNCLEAR = "No clear answer came."
NOT_REACHED = f"{UNCLEAR} The links command reaches sites that this page cannot."
ONLY_SECURE = "Only its https address could be asked, which has no such page."
PROXY_IN_DOUBT = "Your proxy found no page at all, so its address may be wrong."


@handles(CHECK_LINKS)
async def check_links(session: Session, request: Fetch[CheckLinks]) -> Downloaded:
    await session.host.require(*TEXT_PACKAGES)
    from shoal.engine.web.links.checker import LinkChecker
    from shoal.engine.web.links.verdicts import GONE

    urls, private = request.asked.urls, request.asked.private
    downloads = Downloads(session, request)
    links: list[CheckedLink] = []
    proxied: dict[str, bool] = {}  # whether the proxy found it

    witnessed = 0  # so many were checked before a public site last answered

    async def ask(url: str) -> Answer:
        nonlocal witnessed
        # A page is not told where a redirect leads, so following one could reach anything.
        answer = await downloads.fetcher.ask(url, follow_redirects=private, only_head=True)
        witnessed = len(links) if is_public(url) else witnessed
        if answer.by_proxy:
            proxied[url] = answer.is_success
        elif answer.status in GONE and answer.url.partition("#")[0] == _secure_twin(url):
            downloads.fetcher.was_blocked = True
            raise BlockedError(ONLY_SECURE)
        return answer

    def on_checked(link: CheckedLink) -> None:
        links.append(link)
        downloads.progress(f"Checked {len(links):,} of {len(urls):,} links", len(links) / len(urls))

    with downloads.running("Check links"):
        downloads.progress("Checking links", 0)
        await LinkChecker(ask, session.host.wait, on_checked, AT_ONCE, private).check(urls)
    if not any(proxied.values()):
        links = [_in_doubt(e, PROXY_IN_DOUBT) if e.check.url in proxied else e for e in links]
    for place, link in enumerate(links):  # offline, or away from its network, no name resolves
        if link.check.reason == NO_SUCH_NAME and (
            place >= witnessed or not is_public(link.check.url)
        ):
            links[place] = _in_doubt(link, UNREACHABLE)
    downloads.add(Arrival("Check links", Reading(checked_links=links)))
    if unknown := sum(link.check.status == "unknown" for link in links):
        downloads.note(counted(unknown, "link"), UNCLEAR if request.has_access else NOT_REACHED)
    if len(links) < len(urls):
        downloads.note("Check links", f"Stopped after {len(links):,} of {len(urls):,} links.")
    return downloads.finish()


def _secure_twin(url: str) -> str | None:
    """What a page on https asks for in place of a plain address."""
    return "https" + url.partition("#")[0][4:] if url.startswith("http:") else None


def _in_doubt(link: CheckedLink, reason: str) -> CheckedLink:
    if link.check.status != "dead":
        return link
    return CheckedLink(replace(link.check, status="unknown", reason=reason))
