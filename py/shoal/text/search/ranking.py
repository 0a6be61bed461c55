"""Ranks items by their words and their vectors together, and keeps those that are related."""

from collections.abc import Sequence

import numpy as np

from shoal.numerics.arrays import Flags, Floats, Ints, dots, unit_rows
from shoal.text.search.terms import Term

K1, B = 1.6, 0.75  # BM25's usual constants
MEANING = 0.5  # weight of the cosine to the query, beside BM25 scaled to 1
FEEDBACK, FEEDBACK_HITS = 1.0, 3  # and of the cosine to the mean of the best hits
LEAST_SHARE = 0.4  # of the best score, for an item that has only some of the words
LEAST_COSINE = 0.5  # to the query, for an item that has none of them
LIKE_COSINE, MOST_LIKE = 0.35, 100


def bm25(frequencies: Floats, lengths: Ints) -> Floats:
    """One term's score in each item, with Lucene's idf, which is never negative."""
    holders = np.count_nonzero(frequencies)
    idf = np.log(1 + (len(lengths) - holders + 0.5) / (holders + 0.5))
    damping = K1 * (1 - B + B * lengths / max(float(lengths.mean()), 1))
    scores: Floats = idf * frequencies * (K1 + 1) / (frequencies + damping)
    return scores


def rank(
    terms: Sequence[Term], lengths: Ints, vectors: Floats, meaning: Floats | None, allowed: Flags
) -> tuple[Floats, Flags]:
    """Every item's score, and whether it is a hit. `meaning` is the query's vector."""
    scores = np.zeros(len(vectors))
    matched = np.zeros(len(vectors), np.intp)
    for term in terms:
        scores += term.weight * bm25(term.frequencies, lengths)
        matched += (term.frequencies > 0) & (term.weight == 1)
    scores /= max(scores[allowed].max(initial=0), 1e-9)
    cosines = np.zeros(len(vectors)) if meaning is None else dots(meaning[None], vectors)[0]
    scores += MEANING * cosines
    is_hit = allowed & ((matched > 0) | (cosines >= LEAST_COSINE))
    if not is_hit.any():
        return scores, is_hit
    is_full = matched >= max(sum(term.weight == 1 for term in terms), 1)
    is_near = scores >= LEAST_SHARE * scores[is_hit].max()
    is_hit &= is_full | is_near | (cosines >= LEAST_COSINE)
    best = best_first(scores, is_hit)[:FEEDBACK_HITS]
    scores += FEEDBACK * dots(unit_rows(vectors[best].sum(axis=0, keepdims=True)), vectors)[0]
    return scores, is_hit


def rank_like(row: int, vectors: Floats, allowed: Flags) -> Ints:
    """The items most like one, after that one itself."""
    cosines = dots(vectors[row : row + 1], vectors)[0]
    cosines[row] = np.inf
    return best_first(cosines, allowed & (cosines >= LIKE_COSINE))[:MOST_LIKE]


def best_first(scores: Floats | Ints, is_hit: Flags) -> Ints:
    rows = np.flatnonzero(is_hit)
    return rows[np.argsort(-scores[rows], kind="stable")]
