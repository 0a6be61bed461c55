"""Adding pages: by address, by following their links, or from the bookmarklet."""

from msgspec import json
from msgspec.structs import replace

from shoal.engine.handlers import handles
from shoal.engine.session import Session
from shoal.engine.web.downloads import Arrival, Downloads, checked_address
from shoal.engine.web.frontier import CandidateLink, Frontier
from shoal.engine.web.links.addresses import HAS_SECRET, has_secret
from shoal.engine.web.robots import Robots
from shoal.language.wording import shorten
from shoal.model.errors import RefusalError
from shoal.model.items import Body, Element, Item, body_key
from shoal.model.record import make_id
from shoal.protocol.jobs.web import CRAWL, READ_CLIP, Clip, Crawl, Downloaded, Fetch
from shoal.readers.documents.document import TITLE_LENGTH, add_document
from shoal.readers.reading import Reading
from shoal.readers.strings import one_line

TRIES_PER_PAGE = 3  # most sites refuse to be read, and a crawl must end even if all do


@handles(CRAWL)
async def crawl(session: Session, request: Fetch[Crawl]) -> Downloaded:
    limits = request.asked
    start = checked_address(limits.address)
    downloads = Downloads(session, request, limits.pause, retries=1)
    frontier = Frontier(start, limits.hops, limits.same_site)
    robots = Robots(downloads.fetcher, session.host)
    pages = 0
    with downloads.running(start):
        for _ in range(limits.pages * TRIES_PER_PAGE):
            if pages == limits.pages or not (candidate := frontier.take()):
                break
            downloads.progress(f"Fetching {candidate.url}", pages / limits.pages)
            try:
                if candidate.hops:  # the first page is the person's own request
                    if has_secret(candidate.url):
                        raise RefusalError(f"Not followed. {HAS_SECRET}")
                    await robots.check(candidate.url, not candidate.from_public)
                await _visit(downloads, frontier, candidate)
                pages += 1
            except RefusalError as refusal:
                downloads.note(candidate.url, str(refusal))
    for url in sorted(frontier.refused):
        downloads.note(url, "Not followed: a public page links to this local or private address.")
    return downloads.finish()


async def _visit(downloads: Downloads, frontier: Frontier, candidate: CandidateLink) -> None:
    file = await downloads.fetch(candidate.url, follow_redirects=not candidate.from_public)
    reading = await downloads.read(file)
    is_document = [item.id for item in reading.items] == [make_id(file.url or "")]
    if candidate.hops and not is_document:  # only the person's own address may bring in a list
        raise RefusalError("It is not a page or a document.")
    reading.items = [replace(item, hops=candidate.hops) for item in reading.items]
    downloads.add(Arrival(candidate.url, reading, is_page=is_document))
    if is_document and (body := reading.blobs.get(body_key(reading.items[0].id))):
        frontier.add_links(candidate, file.url or candidate.url, json.decode(body, type=Body).links)


@handles(READ_CLIP)
async def read_clip(session: Session, request: Fetch[Clip]) -> Downloaded:
    """A page is known by its address, and a selection by its words too."""
    clip = request.asked
    url = checked_address(clip.url)
    passages = filter(None, map(one_line, clip.text.split("\n")))
    body = Body(tuple(map(Element, passages)))
    item = Item(
        id=make_id(url, body.text) if clip.is_selection else make_id(url),
        title=shorten(one_line(clip.title), TITLE_LENGTH),
        url=url,
        kind="note" if clip.is_selection else "page",
        date=request.now,
    )
    reading = Reading()
    add_document(reading, item, body)
    downloads = Downloads(session, request)
    downloads.add(Arrival(url, reading, is_page=not clip.is_selection))
    return downloads.finish()
