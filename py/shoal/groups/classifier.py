"""How likely rows are to belong to each of some groups, given the rows that are in them."""

import numpy as np

from shoal.numerics.arrays import Floats, Ints, dots, sample_rows, spans
from shoal.numerics.kmeans import means_of_rows
from shoal.numerics.sparse import Sparse
from shoal.numerics.words import Words

FITTED_ROWS = 2000  # for the spread within groups, which all groups share
SHRINKAGE = 1.0  # the even spread added to it, as a share of a unit vector's
WORDS_WEIGHT = 50.0  # of the tf-idf cosine, beside the vectors' log-likelihood
TEMPERATURE = 3.0  # the two sources overlap, so their sum is surer than it has a right to be


class Classifier:
    """Linear discriminants on the vectors, plus the cosine to each group's own words."""

    def __init__(self, vectors: Floats, words: Words, rows: Ints, labels: Ints) -> None:
        self._vectors, self._words = vectors, words
        sizes = np.bincount(labels)
        means = means_of_rows(vectors, rows, labels)
        some = sample_rows(len(rows), FITTED_ROWS)
        residues: Floats = (vectors[rows[some]] - means[labels[some]]).T
        width = len(residues)
        spread = dots(residues, residues) / len(some) + np.eye(width) * SHRINKAGE / width
        self._weights = dots(means, np.linalg.inv(spread).astype(np.float32))
        self._biases = np.log(sizes) - np.einsum("ij,ij->i", means, self._weights) / 2
        terms = self._terms(rows)
        shape = len(sizes), terms.shape[1]
        by_group = Sparse.from_entries(terms.data, labels[terms.rows], terms.indices, shape)
        self._groups_by_stem = by_group.unit_rows().T

    def chances(self, rows: Ints) -> Floats:
        """Rows by groups; each row sums to 1."""
        scores = dots(self._vectors[rows], self._weights) + self._biases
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
