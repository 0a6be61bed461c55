"""Bringing the proposals up to date with the library."""

from collections.abc import Iterable, Set

from shoal.engine.library_index import index_library
from shoal.engine.review.duplicates import duplicates
from shoal.engine.review.filings import doubtful_filings, stray_links
from shoal.engine.review.heaps import heap_links
from shoal.engine.review.junk import junk
from shoal.engine.review.shape import overgrown_folders, vague_names
from shoal.engine.review.survey import FolderSurvey
from shoal.engine.review.twins import twin_folders
from shoal.engine.session import Session
from shoal.model.library import Changes, Library
from shoal.model.open_proposals import propose, withdraw
from shoal.model.proposals import ABOUT_GROUPS, Proposal, Why
from shoal.model.ways import WAY

# The other kinds come from a newer export, a check of the links, or a move.
FOUND_HERE = ABOUT_GROUPS | {Why.DUPLICATE, Why.JUNK, Why.STRAY, Why.HEAP}


async def find_proposals(session: Session, library: Library) -> Changes:
    """Every item must be filed. A library without folders of the person's costs next to nothing."""
    found = [*duplicates(library), *junk(library)]
    if WAY.get(library).kind == "folders" and library.groups.keys() & library.folders.keys():
        survey = FolderSurvey(await index_library(session, library), library)
        found += stray_links(survey)
        found += twin_folders(survey)
        found += await heap_links(session, survey)
        found += await overgrown_folders(session, survey)
        found += await vague_names(session, survey)
    return _in_place_of(library, FOUND_HERE, found)


async def judge_doubts(session: Session, library: Library) -> Changes:
    """Only the Review shows these guesses, so an import does not wait for them."""
    survey = FolderSurvey(await index_library(session, library), library)
    return _in_place_of(library, {Why.DOUBTFUL}, doubtful_filings(survey))


def _in_place_of(library: Library, kinds: Set[Why], found: Iterable[Proposal]) -> Changes:
    known = library.proposals
    changes = withdraw(library, (key for key, old in known.items() if old.why in kinds))
    changes.update(propose(library, found))
    return Changes(proposals={k: p for k, p in changes.proposals.items() if known.get(k) != p})
