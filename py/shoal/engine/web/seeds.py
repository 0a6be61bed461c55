"""Seeding the library from a search or from a repository."""

from collections.abc import Callable, Mapping
from functools import partial

from shoal.engine.handlers import handles
from shoal.engine.session import Session
from shoal.engine.web.draft import WebImportDraft, checked_address
from shoal.engine.web.services import SECONDS_BETWEEN_SEARCHES, crossref_url, oai_url, wikipedia_url
from shoal.model.errors import RefusalError
from shoal.model.items import site_of
from shoal.protocol.jobs.imports import Imported
from shoal.protocol.jobs.web import HARVEST, SEED_FROM_CROSSREF, SEED_FROM_WIKIPEDIA, Harvest, Seed
from shoal.readers import formats
from shoal.readers.formats import Format

RETRIES = 4  # repositories answer 503 to set the pace of a harvest
MOST_EMPTY_PAGES = 20  # in a row; some repositories hand out new tokens for ever

# From the number of items still wanted, and what the last answer said to continue with.
NextAddress = Callable[[int, Mapping[str, str]], str]


@handles(SEED_FROM_WIKIPEDIA)
async def from_wikipedia(session: Session, seed: Seed) -> Imported:
    return await _gather(session, seed, formats.WIKIPEDIA, partial(wikipedia_url, seed))


@handles(SEED_FROM_CROSSREF)
async def from_crossref(session: Session, seed: Seed) -> Imported:
    return await _gather(session, seed, formats.CROSSREF, lambda *_: crossref_url(seed))


@handles(HARVEST)
async def harvest(session: Session, request: Harvest) -> Imported:
    address = checked_address(request.address)
    return await _gather(
        session, request, formats.OAI, lambda _, token: oai_url(address, request, token)
    )


async def _gather(
    session: Session, request: Seed | Harvest, expected: Format, address: NextAddress
) -> Imported:
    """Page after page, until there are enough items or no more."""
    intake = WebImportDraft(session, request.now, SECONDS_BETWEEN_SEARCHES, RETRIES)
    url = address(request.count, {})
    source = site_of(url)
    found: set[str] = set()
    continuations: list[Mapping[str, str]] = []
    empty_pages = 0
    with intake.noting(source):
        while True:
            intake.progress(f"{len(found):,} from {source}", len(found) / request.count)
            reading = await intake.read(await intake.fetch(url), expected)
            reading.items = [item for item in reading.items if item.id not in found]
            del reading.items[request.count - len(found) :]
            await intake.add(source, reading)
            found.update(item.id for item in reading.items)
            empty_pages = 0 if reading.items else empty_pages + 1
            if len(found) == request.count or not reading.continuation:
                break
            if reading.continuation in continuations or empty_pages == MOST_EMPTY_PAGES:
                raise RefusalError("Its list goes round in a circle. What had arrived is kept.")
            continuations.append(reading.continuation)
            url = address(request.count - len(found), reading.continuation)
        if not found:
            intake.note(source, "Nothing matches.")
    return await intake.finish()
