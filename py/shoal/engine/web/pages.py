"""Adding pages: by address, by following their links, or from the bookmarklet."""

from msgspec import json
from msgspec.structs import replace

from shoal.engine.handlers import handles
from shoal.engine.imports.draft import ImportDraft
from shoal.engine.session import Session
from shoal.engine.web.draft import WebImportDraft, checked_address
from shoal.engine.web.frontier import CandidateLink, Frontier
from shoal.model.errors import RefusalError
from shoal.model.items import Body, Element, Item, body_key
from shoal.model.record import make_id
from shoal.model.wording import shorten
from shoal.protocol.jobs.imports import Imported
from shoal.protocol.jobs.web import ADD_CLIP, CRAWL, Clip, Crawl
from shoal.readers.documents.document import TITLE_LENGTH, add_document
from shoal.readers.reading import Reading
from shoal.readers.strings import one_line

TRIES_PER_PAGE = 3  # most sites refuse to be read, and a crawl must end even if all do


@handles(CRAWL)
async def crawl(session: Session, request: Crawl) -> Imported:
    start = checked_address(request.address)
    intake = WebImportDraft(session, request.now, request.pause, retries=1)
    frontier = Frontier(start, request.hops, request.same_site)
    pages = 0
    with intake.noting(start):
        for _ in range(request.pages * TRIES_PER_PAGE):
            if pages == request.pages or not (candidate := frontier.take()):
                break
            intake.progress(f"Fetching {candidate.url}", pages / request.pages)
            try:
                await _visit(intake, frontier, candidate)
                pages += 1
            except RefusalError as refusal:
                intake.note(candidate.url, str(refusal))
    for url in sorted(frontier.refused):
        intake.note(url, "Not followed: a public page links to this local or private address.")
    return await intake.finish()


async def _visit(intake: WebImportDraft, frontier: Frontier, candidate: CandidateLink) -> None:
    file = await intake.fetch(candidate.url, follow_redirects=not candidate.from_public)
    reading = await intake.read(file)
    is_document = [item.id for item in reading.items] == [make_id(file.url or "")]
    # Only the person's own address may bring in a list of feeds or links.
    if reading.members or (candidate.hops and not is_document):
        raise RefusalError("It is not a page or a document.")
    reading.items = [replace(item, hops=candidate.hops) for item in reading.items]
    await intake.add(candidate.url, reading)
    if is_document and (body := reading.blobs.get(body_key(reading.items[0].id))):
        frontier.add_links(candidate, file.url or candidate.url, json.decode(body, type=Body).links)


@handles(ADD_CLIP)
async def add_clip(session: Session, clip: Clip) -> Imported:
    """A page is known by its address, and a selection by its words too."""
    url = checked_address(clip.url)
    passages = filter(None, map(one_line, clip.text.split("\n")))
    body = Body(tuple(map(Element, passages)))
    item = Item(
        id=make_id(url, body.text) if clip.is_selection else make_id(url),
        title=shorten(one_line(clip.title), TITLE_LENGTH),
        url=url,
        kind="note" if clip.is_selection else "page",
        date=clip.now,
    )
    reading = Reading()
    add_document(reading, item, body)
    intake = ImportDraft(session, clip.now)
    await intake.add(url, reading)
    return await intake.finish()
