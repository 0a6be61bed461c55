"""The jobs that make proposals."""

from shoal.engine.groups.suggestions import followers
from shoal.engine.handlers import handles
from shoal.engine.library_index import index_library
from shoal.engine.review.propose import find_proposals
from shoal.engine.session import Session
from shoal.model.library import Changes
from shoal.model.proposals import Proposal, Why
from shoal.protocol.jobs.review import PROPOSE, PROPOSE_SIMILAR, MovedItems
from shoal.tree.open_proposals import propose

SURENESS_STEP = 0.02  # followers come in order, but with no measure


@handles(PROPOSE)
async def propose_afresh(session: Session, _: bool) -> Changes:
    return await find_proposals(session, session.library, in_full=True)


@handles(PROPOSE_SIMILAR)
async def propose_similar(session: Session, moved: MovedItems) -> Changes:
    library = session.library
    found = followers(await index_library(session, library), library, moved.items, moved.group)
    return propose(
        library,
        (
            Proposal(
                Why.SIMILAR,
                key,
                0.9 - SURENESS_STEP * n,
                "",
                library.filings[key].group,
                moved.group,
            )
            for n, key in enumerate(found)
        ),
    )
