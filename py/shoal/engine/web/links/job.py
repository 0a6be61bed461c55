"""Checking links from the page, which can read only the sites that allow it."""

from msgspec.structs import replace

from shoal.engine.handlers import handles
from shoal.engine.session import Session
from shoal.engine.web.downloads import Arrival, Downloads
from shoal.language.wording import counted
from shoal.model.links import CheckedLink
from shoal.protocol.jobs.web import CHECK_LINKS, CheckLinks, Downloaded, Fetch
from shoal.protocol.network import Answer, BlockedError
from shoal.readers.formats import TEXT_PACKAGES
from shoal.readers.reading import Reading

AT_ONCE = 16  # requests
NOT_REACHED = "No clear answer came. The links command reaches sites that this page cannot."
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

    async def ask(url: str) -> Answer:
        # A browser does not say where a redirect leads, so following one could reach anything.
        answer = await downloads.fetcher.ask(url, follow_redirects=private, only_head=True)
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
        links = [_in_doubt(link) if link.check.url in proxied else link for link in links]
    downloads.add(Arrival("Check links", Reading(checked_links=links)))
    if unknown := sum(link.check.status == "unknown" for link in links):
        downloads.note(counted(unknown, "link"), NOT_REACHED)
    if len(links) < len(urls):
        downloads.note("Check links", f"Stopped after {len(links):,} of {len(urls):,} links.")
    return downloads.finish()


def _secure_twin(url: str) -> str | None:
    """What a page on https asks for in place of a plain address."""
    return "https" + url.partition("#")[0][4:] if url.startswith("http:") else None


def _in_doubt(link: CheckedLink) -> CheckedLink:
    if link.check.status != "dead":
        return link
    return CheckedLink(replace(link.check, status="unknown", reason=PROXY_IN_DOUBT))
