"""What the person's interest has taught, for them to see and for their feeds."""

import numpy as np

from shoal.engine.collage.element_index import index_elements
from shoal.engine.handlers import handles
from shoal.engine.session import Session
from shoal.protocol.jobs.collage import LEARNT_WORDS


@handles(LEARNT_WORDS)
async def learnt_words(session: Session, count: int) -> list[tuple[str, float]]:
    """The strongest words with their weights, from the most liked to the least."""
    element_index = await index_elements(session)
    weights = element_index.taste().stems
    strongest = np.argsort(-np.abs(weights), kind="stable")[:count]
    stems = sorted(strongest[weights[strongest] != 0].tolist(), key=lambda stem: -weights[stem])
    return [(element_index.spelling(stem), float(weights[stem])) for stem in stems]


async def rank(session: Session, item_ids: list[str]) -> list[str]:
    """The most appealing first. With no interest shown, they keep their order."""
    element_index = await index_elements(session)
    library_index = element_index.library_index
    rows = library_index.rows_of(item_ids)
    appeal = element_index.taste().appeal(
        library_index.vectors[rows], library_index.words.counts[rows]
    )
    return [item_ids[n] for n in np.argsort(-appeal, kind="stable")]
