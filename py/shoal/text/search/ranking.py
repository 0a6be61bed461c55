"""Ranks items by their words and their vectors together, and keeps those that are related."""

from collections.abc import Sequence

import numpy as np

from shoal.numerics.arrays import Flags, Floats, Ints, dots, unit_rows
from shoal.numerics.neighbours import top_columns
from shoal.text.search.terms import Term

K1, B = 1.2, 0.75  # BM25's usual constants
SYNONYM = 0.5  # what a word of the same meaning is worth, beside the word itself
MEANING = 0.5  # weight of the cosine to the query, beside BM25 scaled to 1
FEEDBACK, FEEDBACK_HITS = 1.0, 3  # and of the cosine to the mean of the best hits
# An item with only some of the words needs this score, and either this cosine to the query or this
# share of the best BM25. So "climate change" does not find every change.
LEAST_SCORE, ON_TOPIC, SURE_SHARE = 0.4, 0.18, 0.7
# One with none of them needs this cosine, and this share of that of the fifth nearest item.
LEAST_COSINE, NEAR_SHARE, NEAREST = 0.4, 0.8, 5
LIKE_COSINE, MOST_LIKE = 0.35, 100


def bm25(frequencies: Floats, lengths: Ints) -> Floats:
    """One term's score in each item, with Lucene's idf, which is never negative."""
    held, scores = np.flatnonzero(frequencies), np.zeros(len(lengths))
    idf = np.log(1 + (len(lengths) - len(held) + 0.5) / (len(held) + 0.5))
    damping = K1 * (1 - B + B * lengths[held] / max(float(lengths.mean()), 1))
    scores[held] = idf * frequencies[held] * (K1 + 1) / (frequencies[held] + damping)
    return scores


def related(terms: Sequence[Term], lengths: Ints, cosines: Floats, allowed: Flags) -> Flags:
    """The hits: items with all the words, or enough of them, or very near in meaning."""
    whole = [term.with_synonyms > 0 for term in terms if term.weight == 1]
    matched = np.sum(whole, axis=0) if whole else np.zeros(len(lengths))
    has_some = allowed & (matched > 0)
    shares = _word_scores(terms, lengths, has_some)
    is_on_topic = (cosines >= ON_TOPIC) | (shares >= SURE_SHARE) | (not cosines.any())
    has_enough = (matched == len(whole)) | (
        (shares + MEANING * cosines >= LEAST_SCORE) & is_on_topic
    )
    least = max(LEAST_COSINE, NEAR_SHARE * top_columns(cosines[None], NEAREST)[1].min())
    is_hit: Flags = (has_some & has_enough) | (allowed & (cosines >= least))
    return is_hit


def ranked(
    terms: Sequence[Term], lengths: Ints, cosines: Floats, vectors: Floats, is_hit: Flags
) -> Ints:
    """The hits, best first. The best few speak for the query too."""
    scores = _word_scores(terms, lengths, is_hit) + MEANING * cosines
    best = vectors[best_first(scores, is_hit)[:FEEDBACK_HITS]].sum(axis=0, keepdims=True)
    scores[is_hit] += FEEDBACK * dots(unit_rows(best), vectors[is_hit])[0]
    return best_first(scores, is_hit)


def _word_scores(terms: Sequence[Term], lengths: Ints, among: Flags) -> Floats:
    """BM25, scaled so that the best among some items has 1."""
    scores = np.zeros(len(lengths))
    for term in terms:
        own = bm25(term.frequencies, lengths)
        if term.with_synonyms is not term.frequencies:
            own = np.maximum(own, SYNONYM * bm25(term.with_synonyms, lengths))
        scores += term.weight * own
    scores /= max(scores[among].max(initial=0), 1e-9)
    return scores


def like_one(row: int, vectors: Floats, allowed: Flags) -> Ints:
    """The items most like one, after that one itself."""
    cosines = dots(vectors[row : row + 1], vectors)[0]
    cosines[row] = np.inf
    return best_first(cosines, allowed & (cosines >= LIKE_COSINE))[:MOST_LIKE]


def best_first(scores: Floats | Ints, is_hit: Flags) -> Ints:
    rows = np.flatnonzero(is_hit)
    return rows[np.argsort(-scores[rows], kind="stable")]
