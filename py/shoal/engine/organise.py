"""The main pipeline. A first import, a later one and Re-cluster differ only in what is missing."""

from shoal.engine.groups.assign import file_items
from shoal.engine.groups.names import name_groups
from shoal.engine.groups.own_folders import file_by_folders
from shoal.engine.handlers import handles
from shoal.engine.library_index import index_library
from shoal.engine.map.cards import place_cards
from shoal.engine.session import Session
from shoal.model.library import Changes, Library
from shoal.model.ways import WAY
from shoal.protocol.jobs.groups import ORGANISE


async def organise(session: Session, draft: Library) -> None:
    """Give every item a group and a card, and every group a name. What exists stays."""
    progress = session.host.progress
    is_mostly_afresh = 2 * len(draft.filings) < len(draft.items)
    progress("Weighing the words", 0.15)
    library_index = await index_library(session, draft, refit=is_mostly_afresh)
    progress("Finding the topics", 0.45)
    if (way := WAY.get(draft)).kind == "topic":
        draft.apply(file_items(library_index, draft, session.library))
    else:
        file_by_folders(library_index, draft, way, session.library)
    progress("Naming the groups", 0.7)
    draft.apply(await name_groups(session, library_index, draft))
    progress("Placing the cards", 0.8)
    draft.apply(place_cards(library_index, draft, session.library.cards))


@handles(ORGANISE)
async def organise_after(session: Session, changes: Changes) -> Changes:
    draft = session.library.copy()
    draft.apply(changes)
    await organise(session, draft)
    return draft.changes_from(session.library)
