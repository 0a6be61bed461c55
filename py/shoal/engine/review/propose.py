"""Bringing the proposals up to date with the library."""

from collections.abc import Iterable, Set

from shoal.engine.library_index import index_library
from shoal.engine.review.duplicates import duplicates
from shoal.engine.review.filings import doubtful_filings, stray_links
from shoal.engine.review.heaps import heap_links
from shoal.engine.review.junk import junk
from shoal.engine.review.shape import folder_areas, is_placeholder, overgrown_folders, vague_names
from shoal.engine.review.survey import FolderSurvey
from shoal.engine.review.twins import twin_folders
from shoal.engine.session import Session
from shoal.model.library import Changes, Library
from shoal.model.proposals import Proposal, Why
from shoal.tree.open_proposals import propose, withdraw


async def find_proposals(session: Session, library: Library, *, in_full: bool = False) -> Changes:
    """An import waits only for what Accept all and the export need. Every item must be filed."""
    found = [*duplicates(library), *junk(library)]
    has_folders = any(group.is_imported for group in library.groups.values())
    if has_folders or in_full:
        survey = FolderSurvey(await index_library(session, library), library)
    if has_folders:
        named = (group for group in survey.folders if in_full or is_placeholder(survey, group))
        found += stray_links(survey)
        found += twin_folders(survey)
        found += await heap_links(session, survey)
        found += await vague_names(session, survey, named)
    if has_folders and in_full:
        found += await overgrown_folders(session, survey)
        found += await folder_areas(session, survey)
    if in_full:
        found += doubtful_filings(survey)
    sought = ("import", "review") if in_full else ("import",)
    return _in_place_of(library, {why for why in Why if why.sought in sought}, found)


def _in_place_of(library: Library, kinds: Set[Why], found: Iterable[Proposal]) -> Changes:
    known = library.proposals
    changes = withdraw(library, (key for key, old in known.items() if old.why in kinds))
    changes.update(propose(library, found))
    return Changes(proposals={k: p for k, p in changes.proposals.items() if known.get(k) != p})
