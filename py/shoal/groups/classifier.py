"""How likely rows are to belong to each of some groups, given the rows that are in them."""

import numpy as np

from shoal.groups.discriminants import Discriminants
from shoal.numerics.arrays import Floats, Ints, spans
from shoal.numerics.sparse import Sparse
from shoal.numerics.words import Words

WORDS_WEIGHT = 50.0  # of the tf-idf cosine, beside the vectors' log-likelihood
TEMPERATURE = 3.0  # the two sources overlap, so their sum is surer than it has a right to be


class Classifier:
    """Linear discriminants on the vectors, plus the cosine to each group's own words."""

    def __init__(self, vectors: Floats, words: Words, rows: Ints, labels: Ints) -> None:
        self._vectors, self._words = vectors, words
        self._discriminants = Discriminants(vectors, rows, labels)
        terms = self._terms(rows)
        shape = int(labels.max()) + 1, terms.shape[1]
        by_group = Sparse.from_entries(terms.data, labels[terms.rows], terms.indices, shape)
        self._groups_by_stem = by_group.unit_rows().T

    def chances(self, rows: Ints) -> Floats:
        """Rows by groups; each row sums to 1."""
        scores = self._discriminants.scores(self._vectors[rows])
        scores += WORDS_WEIGHT * self._word_cosines(rows)
        odds = np.exp((scores - scores.max(axis=1, keepdims=True)) / TEMPERATURE)
        chances: Floats = odds / odds.sum(axis=1, keepdims=True)
        return chances

    def _terms(self, rows: Ints) -> Sparse:
        everything = self._words.counts
        counts = everything[rows]
        counts = counts.where(~self._words.is_stop_stem[counts.indices])
        idf = np.log(everything.shape[0] / everything.column_lengths[counts.indices])
        return counts.with_data(np.log1p(counts.data) * idf).unit_rows()

    def _word_cosines(self, rows: Ints) -> Floats:
        terms, groups = self._terms(rows), self._groups_by_stem
        lengths, count = groups.lengths[terms.indices], groups.shape[1]
        met = spans(groups.indptr[terms.indices], lengths)
        places = np.repeat(terms.rows, lengths) * count + groups.indices[met]
        products = np.repeat(terms.data, lengths) * groups.data[met]
        return np.bincount(places, products, len(rows) * count).reshape(-1, count).astype(float)
