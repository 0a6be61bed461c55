"""What the person's interest has taught, for them to see and for their feeds."""

import numpy as np

from shoal.engine.session import Session
from shoal.engine.studio import open_studio


async def learnt_words(session: Session, count: int) -> list[tuple[str, float]]:
    """The strongest words with their weights, from the most liked to the least."""
    studio = await open_studio(session)
    weights = studio.taste().stems
    strongest = np.argsort(-np.abs(weights), kind="stable")[:count]
    stems = sorted(strongest[weights[strongest] != 0].tolist(), key=lambda stem: -weights[stem])
    return [(studio.spelling(stem), float(weights[stem])) for stem in stems]


async def rank(session: Session, item_ids: list[str]) -> list[str]:
    """The most appealing first. With no interest shown, they keep their order."""
    studio = await open_studio(session)
    understanding = studio.understanding
    rows = understanding.rows_of(item_ids)
    appeal = studio.taste().appeal(understanding.vectors[rows], understanding.words.counts[rows])
    return [item_ids[n] for n in np.argsort(-appeal, kind="stable")]
