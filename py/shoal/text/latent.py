"""Latent semantic analysis of the library itself, for the words that no table knows."""

from collections import defaultdict
from itertools import count

import numpy as np

from shoal.numerics.arrays import Floats, sample_rows
from shoal.numerics.sparse import Sparse
from shoal.numerics.svd import truncated_svd
from shoal.text.scan import Scan

PREFIX = 5  # letters of a word that count: a stemmer for every language, and for compounds
DIMENSIONS = 48
FITTED_ROWS = 6000


class LatentSpace:
    def __init__(self, scan: Scan, weights: Floats) -> None:
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        columns = np.array([numbers[term[:PREFIX]] for term in scan.terms], np.intp)
        counts = scan.bag(weights, columns, len(numbers))[sample_rows(scan.height, FITTED_ROWS)]
        shared = np.flatnonzero(counts.column_lengths >= 2)
        prefixes = list(numbers)
        self._columns = {prefixes[n]: column for column, n in enumerate(shared.tolist())}
        self._idf = np.log((1 + counts.shape[0]) / counts.column_lengths[shared])
        targets = np.full(len(numbers), -1)
        targets[shared] = np.arange(len(shared))
        self._axes = truncated_svd(
            self._weighted(counts.merge_columns(targets, len(shared))), DIMENSIONS
        )[1].T

    def embed(self, scan: Scan, weights: Floats) -> Floats:
        columns = np.array([self._columns.get(term[:PREFIX], -1) for term in scan.terms], np.intp)
        return self._weighted(scan.bag(weights, columns, len(self._columns))) @ self._axes

    def _weighted(self, counts: Sparse) -> Sparse:
        return counts.with_data(np.log1p(counts.data) * self._idf[counts.indices]).unit_rows()
