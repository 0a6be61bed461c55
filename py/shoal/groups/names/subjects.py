"""Which headings each item is about, by its vector and by the headings that it mentions."""

import numpy as np

from shoal.groups.names.name import Glossary
from shoal.numerics.arrays import Floats, Ints, pair_dots, rough_dots, unit_rows
from shoal.numerics.kmeans import sums_by_label
from shoal.numerics.neighbours import top_columns
from shoal.numerics.sparse import Sparse

CONSIDERED = 12  # headings that the items of one cell choose among, beside those they mention
MENTION = 0.08  # is added to the cosine of a heading that the item mentions
NONE_OF_THEM = 0.3  # the cosine at which an item is as likely to have no heading
TEMPERATURE = 0.06
FAINT = 0.01  # a smaller share is dropped


def subjects(glossary: Glossary, vectors: Floats, mentioned: Sparse, cells: Ints) -> Sparse:
    """Rows by headings: a softmax over cosines, each heading with the shares of all under it."""
    centres = unit_rows(sums_by_label(vectors, cells))
    near = top_columns(rough_dots(centres, glossary.prototypes), CONSIDERED)[0][cells]
    odds = Sparse.from_entries(
        np.concatenate([np.zeros(near.size), MENTION * mentioned.data]),
        np.concatenate([np.arange(near.size) // CONSIDERED, mentioned.rows]),
        np.concatenate([near.ravel(), mentioned.indices]),
        mentioned.shape,
    )
    cosines = odds.data + pair_dots(vectors, odds.rows, odds.indices, glossary.prototypes)
    weights = np.exp((cosines - NONE_OF_THEM) / TEMPERATURE)
    shares = weights / (1 + np.bincount(odds.rows, weights))[odds.rows]
    return odds.with_data(shares).where(shares > FAINT).times(glossary.headings.ancestry)
