"""The jobs that make proposals, and that tell what they would do."""

from shoal.engine.groups.suggestions import followers
from shoal.engine.handlers import handles
from shoal.engine.library_index import index_library
from shoal.engine.review.propose import find_proposals
from shoal.engine.review.tidiness import tidiness
from shoal.engine.session import Session
from shoal.model.library import Changes
from shoal.model.proposals import Proposal, Why
from shoal.protocol.jobs.review import (
    FORECAST,
    PROPOSE,
    PROPOSE_SIMILAR,
    Forecast,
    MovedItems,
)
from shoal.tree.accepting import carry_out
from shoal.tree.draft import TreeDraft
from shoal.tree.open_proposals import propose, repairs


@handles(PROPOSE)
async def propose_afresh(session: Session, _: bool) -> Changes:
    return await find_proposals(session, session.library, in_full=True)


@handles(PROPOSE_SIMILAR)
async def propose_similar(session: Session, moved: MovedItems) -> Changes:
    library = session.library
    found = followers(await index_library(session, library), library, moved.items, moved.group)
    return propose(
        library, (Proposal(Why.SIMILAR, k, library.filings[k].group, moved.group) for k in found)
    )


@handles(FORECAST)
async def forecast(session: Session, unticked: frozenset[str]) -> Forecast:
    library = session.library
    draft = TreeDraft(library.copy())
    carry_out(draft, (each for each in repairs(library) if each.key not in unticked), 0)
    return Forecast(tidiness(library), tidiness(draft.library))
