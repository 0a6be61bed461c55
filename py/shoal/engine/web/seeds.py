"""Seeding the library from a search or from a repository."""

from collections.abc import Callable, Mapping
from functools import partial

from shoal.engine.handlers import handles
from shoal.engine.session import Session
from shoal.engine.web.downloads import Arrival, Downloads, checked_address
from shoal.engine.web.services import SECONDS_BETWEEN_SEARCHES, crossref_url, oai_url, wikipedia_url
from shoal.model.errors import RefusalError
from shoal.model.items import site_of
from shoal.protocol.jobs.web import (
    HARVEST,
    SEED_FROM_CROSSREF,
    SEED_FROM_WIKIPEDIA,
    Downloaded,
    Fetch,
    Harvest,
    Seed,
)
from shoal.readers import formats
from shoal.readers.formats import Format

RETRIES = 4  # repositories answer 503 to set the pace of a harvest
MOST_EMPTY_PAGES = 20  # in a row; some repositories hand out new tokens for ever

# From the number of items still wanted, and what the last answer said to continue with.
NextAddress = Callable[[int, Mapping[str, str]], str]


@handles(SEED_FROM_WIKIPEDIA)
async def from_wikipedia(session: Session, request: Fetch[Seed]) -> Downloaded:
    return await _gather(session, request, formats.WIKIPEDIA, partial(wikipedia_url, request.asked))


@handles(SEED_FROM_CROSSREF)
async def from_crossref(session: Session, request: Fetch[Seed]) -> Downloaded:
    return await _gather(session, request, formats.CROSSREF, lambda *_: crossref_url(request.asked))


@handles(HARVEST)
async def harvest(session: Session, request: Fetch[Harvest]) -> Downloaded:
    address = checked_address(request.asked.address)
    return await _gather(
        session, request, formats.OAI, lambda _, token: oai_url(address, request.asked, token)
    )


async def _gather(
    session: Session, request: Fetch[Seed] | Fetch[Harvest], expected: Format, address: NextAddress
) -> Downloaded:
    """Page after page, until there are enough items or no more."""
    downloads = Downloads(session, request, SECONDS_BETWEEN_SEARCHES, RETRIES)
    wanted = request.asked.count
    url = address(wanted, {})
    source = site_of(url)
    found: set[str] = set()
    continuations: list[Mapping[str, str]] = []
    empty_pages = 0
    with downloads.running(source):
        while True:
            downloads.progress(f"{len(found):,} from {source}", len(found) / wanted)
            reading = await downloads.read(await downloads.fetch(url), expected)
            reading.items = [item for item in reading.items if item.id not in found]
            del reading.items[wanted - len(found) :]
            downloads.add(Arrival(source, reading))
            found.update(item.id for item in reading.items)
            empty_pages = 0 if reading.items else empty_pages + 1
            if len(found) == wanted or not reading.continuation:
                break
            if reading.continuation in continuations or empty_pages == MOST_EMPTY_PAGES:
                raise RefusalError("Its list goes round in a circle. What had arrived is kept.")
            continuations.append(reading.continuation)
            url = address(wanted - len(found), reading.continuation)
        if not found:
            downloads.note(source, "Nothing matches.")
    return downloads.finish()
