"""Bringing the library up to date with the browser's own bookmarks."""

from functools import partial

from shoal.engine.handlers import handles
from shoal.engine.imports.bookmarks.live import LiveGraft
from shoal.engine.imports.draft import ImportDraft
from shoal.engine.imports.merge import merge
from shoal.engine.session import Session
from shoal.model.sources import LIVE
from shoal.protocol.jobs.imports import Imported
from shoal.protocol.jobs.live import FOLLOW, Sighting
from shoal.readers.bookmarks.live import read


@handles(FOLLOW)
async def follow_browser(session: Session, sighting: Sighting) -> Imported:
    intake, is_first = ImportDraft(session, sighting.now), LIVE not in session.library.sources
    reading, keys = read(sighting.tree)
    graft = partial(LiveGraft, keys=keys, sighting=sighting)
    merge(reading, intake.draft, intake.report, sighting.now, graft)
    # Shoal's own changes call for no new proposals, or Accept all would feed on its own moves.
    return await intake.finish(proposes=is_first or bool(intake.report.remarks))
