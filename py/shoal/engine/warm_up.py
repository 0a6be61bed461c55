"""Getting the worker ready for what the person is likely to do next."""

from shoal.engine.groups.namers import prepare_naming
from shoal.engine.handlers import handles
from shoal.engine.library_index import index_library, store_index
from shoal.engine.session import Session
from shoal.protocol.jobs.index import WARM_UP


@handles(WARM_UP)
async def warm_up(session: Session, may_store: bool) -> bool:
    library_index = await index_library(session, session.library)
    await prepare_naming(session, library_index)
    if session.library.items:
        from shoal.engine.search.analysis import prepare_search

        if may_store:
            await store_index(session, library_index)
        await prepare_search(session, library_index)
    else:  # an import is bound to come next
        from shoal.engine.imports import files  # noqa: F401
        from shoal.readers.bookmarks import netscape  # noqa: F401
    return True
