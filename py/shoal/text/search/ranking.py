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


def related(terms: Sequence[Term], lengths: Ints, cosines: Floats, allowed: Flags) -> Flags:
    """The hits: items with all the words, or enough of them, or very near in meaning."""
    whole = [term.frequencies > 0 for term in terms if term.weight == 1]
    matched = np.sum(whole, axis=0) if whole else np.zeros(len(lengths))
    has_some = allowed & (matched > 0)
    scores = _scores(terms, lengths, cosines, has_some)
    has_enough = (matched == len(whole)) | (scores >= LEAST_SHARE * scores[has_some].max(initial=0))
    is_hit: Flags = (has_some & has_enough) | (allowed & (cosines >= LEAST_COSINE))
    return is_hit


def ranked(
    terms: Sequence[Term], lengths: Ints, cosines: Floats, vectors: Floats, is_hit: Flags
) -> Ints:
    """The hits, best first. The best few speak for the query too."""
    scores = _scores(terms, lengths, cosines, is_hit)
    best = vectors[best_first(scores, is_hit)[:FEEDBACK_HITS]].sum(axis=0, keepdims=True)
    scores[is_hit] += FEEDBACK * dots(unit_rows(best), vectors[is_hit])[0]
    return best_first(scores, is_hit)


def _scores(terms: Sequence[Term], lengths: Ints, cosines: Floats, among: Flags) -> Floats:
    scores = np.zeros(len(lengths))
    for term in terms:
        scores += term.weight * bm25(term.frequencies, lengths)
    scores /= max(scores[among].max(initial=0), 1e-9)
    return scores + MEANING * cosines


def like_one(row: int, vectors: Floats, allowed: Flags) -> Ints:
    """The items most like one, after that one itself."""
    cosines = dots(vectors[row : row + 1], vectors)[0]
    cosines[row] = np.inf
    return best_first(cosines, allowed & (cosines >= LIKE_COSINE))[:MOST_LIKE]


def best_first(scores: Floats | Ints, is_hit: Flags) -> Ints:
    rows = np.flatnonzero(is_hit)
    return rows[np.argsort(-scores[rows], kind="stable")]
