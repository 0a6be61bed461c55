"""Getting the worker ready for what the person is likely to do first."""

from shoal.engine.groups.namers import load_headings, word_lists_for
from shoal.engine.handlers import handles
from shoal.engine.library_index import index_library
from shoal.engine.session import Session
from shoal.protocol.jobs.groups import WARM_UP


@handles(WARM_UP)
async def warm_up(session: Session, _: bool) -> bool:
    if not session.library.items:  # an import is bound to come next
        from shoal.engine.imports import files  # noqa: F401
        from shoal.readers.bookmarks import netscape  # noqa: F401
    library_index = await index_library(session, session.library)
    # Fetched now, so that a first import does not share the line with the offline cache.
    await load_headings(session)
    await word_lists_for(session, library_index, library_index.words)
    return True
