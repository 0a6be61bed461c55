"""The main pipeline. A first import, a later one and Re-cluster differ only in what is missing."""

from importlib import import_module

from shoal.engine.grouping import file_items
from shoal.engine.naming import name_groups
from shoal.engine.own_folders import file_by_folders
from shoal.engine.placing import place_cards
from shoal.engine.session import Session
from shoal.engine.understanding import understand
from shoal.model.library import Changes, Library
from shoal.model.ways import WAY
from shoal.readers.formats import TEXT_PACKAGES


async def organise(session: Session, draft: Library) -> None:
    """Give every item a group and a card, and every group a name. What exists stays."""
    progress = session.host.progress
    is_mostly_afresh = 2 * len(draft.filings) < len(draft.items)
    progress("Weighing the words", 0.15)
    understanding = await understand(session, draft, refit=is_mostly_afresh)
    progress("Finding the topics", 0.45)
    if (way := WAY.get(draft)).kind == "topic":
        draft.apply(file_items(understanding, draft, session.library))
    else:
        file_by_folders(understanding, draft, way)
    progress("Naming the groups", 0.7)
    draft.apply(await name_groups(session, understanding, draft))
    progress("Placing the cards", 0.8)
    draft.apply(place_cards(understanding, draft, session.library.cards))


async def organise_after(session: Session, changes: Changes) -> Changes:
    draft = session.library.copy()
    draft.apply(changes)
    await organise(session, draft)
    return draft.changes_from(session.library)


async def warm_up(session: Session, _: bool) -> bool:
    if not session.library.items:  # an import is bound to come next
        await session.host.require(*TEXT_PACKAGES)
        for module in ("engine.importing", "readers.decoding", "readers.netscape"):
            import_module(f"shoal.{module}")
    await understand(session, session.library)
    return True
