"""Adding what a fetch brought to the library as it is now."""

from shoal.engine.handlers import handles
from shoal.engine.imports.draft import ImportDraft
from shoal.engine.session import Session
from shoal.engine.web.downloads import arrivals_of
from shoal.engine.web.known_pages import KnownPages
from shoal.model.errors import RefusalError
from shoal.protocol.jobs.imports import Imported
from shoal.protocol.jobs.web import MERGE_DOWNLOADED, Downloaded


@handles(MERGE_DOWNLOADED)
async def merge_downloaded(session: Session, downloaded: Downloaded) -> Imported:
    intake = ImportDraft(session, downloaded.now)
    pages = KnownPages(intake)
    for arrival in arrivals_of(downloaded):
        if arrival.is_refresh and arrival.reading.feeds[0].id not in intake.draft.feeds:
            continue
        try:
            await (pages.add if arrival.is_page else intake.add)(arrival.source, arrival.reading)
        except RefusalError as refusal:
            intake.note(arrival.source, str(refusal))
    return await intake.finish()
