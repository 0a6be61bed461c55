"""What the library itself teaches about its words, which matters most for those no table knows."""

import numpy as np

from shoal.numerics.arrays import Floats, Ints, looked_up, numbering, sample_rows
from shoal.numerics.sparse import Sparse
from shoal.numerics.svd import truncated_svd
from shoal.text.scan import Scan

PREFIX = 5  # letters of a word that count: a stemmer for every language, and for compounds
DIMENSIONS = 48
FITTED_ROWS = 6000
COMPANY_DOUBT = 2  # imagined uses of each word in texts that say nothing


class LatentSpace:
    """Two vectors for each word that texts share.

    Its company is the mean meaning of the texts that hold it; its place is its row in a latent
    semantic analysis. `weights` are those of a scan's tokens.
    """

    def fit(self, scan: Scan, weights: Floats, meanings: Floats, languages: Ints) -> list[Floats]:
        """This comes first. It gives what `embed` would."""
        numbers = numbering()
        columns = looked_up([term[:PREFIX] for term in scan.terms], numbers)
        rows, all_counts = (
            sample_rows(scan.height, FITTED_ROWS),
            scan.bag(weights, columns, len(numbers)),
        )
        counts = all_counts[rows]
        is_shared = counts.column_lengths >= 2
        shared, prefixes = np.flatnonzero(is_shared), list(numbers)
        self._columns = {prefixes[n]: column for column, n in enumerate(shared.tolist())}
        self._idf = np.log((1 + len(rows)) / counts.column_lengths[shared])
        terms = self._weighted(counts.only_columns(is_shared))

        doubt = COMPANY_DOUBT * terms.data.sum() / max(len(terms.data), 1)
        uses = np.bincount(terms.indices, terms.data, len(shared)) + doubt
        self._company = terms.T @ meanings[rows]
        self._company /= uses[:, None]
        # Languages share few words, so each needs dimensions of its own.
        spoken = max(1, len(languages) ** 2 / max(1, (np.bincount(languages) ** 2.0).sum()))
        self._places = truncated_svd(terms, round(DIMENSIONS * spoken))[1].T.copy()
        return self._embedded(all_counts.only_columns(is_shared))

    def embed(self, scan: Scan, weights: Floats) -> list[Floats]:
        """Each row's company and place, which are short if it has little in common with others."""
        columns = np.array([self._columns.get(term[:PREFIX], -1) for term in scan.terms], np.intp)
        return self._embedded(scan.bag(weights, columns, len(self._columns)))

    def _embedded(self, counts: Sparse) -> list[Floats]:
        terms = self._weighted(counts)
        return [terms @ self._company, terms @ self._places]

    def _weighted(self, counts: Sparse) -> Sparse:
        return counts.with_data(np.log1p(counts.data) * self._idf[counts.indices]).unit_rows()
