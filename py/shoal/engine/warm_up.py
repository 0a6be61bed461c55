"""Getting the worker ready for what the person is likely to do next."""

from contextlib import suppress

from shoal.engine.groups.namers import NameStems, load_naming
from shoal.engine.handlers import handles
from shoal.engine.library_index import index_library, load_lexicon, store_index
from shoal.engine.session import Session
from shoal.groups.names.heading_use import HeadingUse
from shoal.model.errors import RefusalError
from shoal.protocol.jobs.index import WARM_UP


async def load_knowledge(session: Session) -> None:
    """All that does not depend on the library. It takes its turn as a job does."""
    async with session.turn:
        with suppress(RefusalError):  # the first job that needs a missing file will say so
            await load_naming(session)


@handles(WARM_UP)
async def warm_up(session: Session, may_store: bool) -> bool:
    if not session.library.items:  # an import is bound to come next
        from shoal.engine.imports import files  # noqa: F401
        from shoal.readers.bookmarks import netscape  # noqa: F401

        (await load_lexicon(session)).prepare_to_read()
        return True
    from shoal.engine.search.analysis import prepare_search
    from shoal.engine.search.keyword_index import KeywordIndex

    library_index = await index_library(session, session.library)
    await prepare_search(session, library_index)
    if may_store:
        await store_index(session, library_index, KeywordIndex, HeadingUse, NameStems)
    return True
