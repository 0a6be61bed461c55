"""Keywords: candidates for the whole library, and the best of them for each set of hits."""

import numpy as np

from shoal.numerics.arrays import Flags, Floats, Ints
from shoal.numerics.sparse import Sparse
from shoal.protocol.analysis import MOST_KEYWORDS

LEAST_HOLDERS, MOST_SHARE = 3, 0.33  # of the library's items, for a candidate
SMALL_LIBRARY = 300  # under this many items the bounds would leave few words, so they widen
MOST_PER_ITEM = 200


def within_bounds(holders: Ints, items: int) -> Flags:
    """Which words are neither too rare nor too common to be candidates."""
    smallness = max(0, 1 - items / SMALL_LIBRARY)
    least = max(1, round(LEAST_HOLDERS - 1.65 * smallness))
    return (holders >= least) & (holders <= (MOST_SHARE + (1 - MOST_SHARE) * smallness**4) * items)


def best_per_item(counts: Sparse) -> Sparse:
    """A long document keeps only the candidates that are most its own."""
    if counts.lengths.max(initial=0) <= MOST_PER_ITEM:
        return counts
    values = keyword_values(counts.data, counts.column_lengths[counts.indices], counts.shape[0])
    place = np.empty(len(values), np.intp)
    place[np.lexsort((-values, counts.rows))] = np.arange(len(values)) - counts.indptr[counts.rows]
    return counts.where(place < MOST_PER_ITEM)


def keyword_weights(r: Ints, d: Ints, hits: int) -> Floats:
    """Eq. 1: w = (r / d) r log(|R| / r), where r hits and d of all items hold the word."""
    weights: Floats = (r / d) * r * np.log(hits / r)
    return weights


def keyword_values(t: Floats, d: Ints, items: int) -> Floats:
    """Eq. 2: v = log2(1 + t) log(|D| / d), for a word that an item has t times."""
    values: Floats = np.log2(1 + t) * np.log(items / d)
    return values


def best_keywords(candidates: Sparse, rows: Ints, barred: Flags) -> tuple[Ints, Floats, Sparse]:
    """For some rows: the best columns, their weights by Eq. 1, and their values by Eq. 2."""
    held = candidates[rows]
    columns = np.flatnonzero((held.column_lengths > 0) & ~barred)
    d = candidates.column_lengths
    weights = keyword_weights(held.column_lengths[columns], d[columns], len(rows))
    best = np.argsort(-weights, kind="stable")[:MOST_KEYWORDS]
    best = best[weights[best] > 0]
    numbers = np.full(held.shape[1], -1)
    numbers[columns[best]] = np.arange(len(best))
    counts = held.merge_columns(numbers, len(best))
    values = keyword_values(counts.data, d[columns[best]][counts.indices], candidates.shape[0])
    return columns[best], weights[best], counts.with_data(values)
