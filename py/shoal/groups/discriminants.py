"""Linear discriminants: which directions tell groups apart, and which only vary within them."""

import numpy as np

from shoal.numerics.arrays import Floats, Ints, dots, sample_rows
from shoal.numerics.kmeans import means_of_rows

FITTED_ROWS = 2000  # for the spread within groups, which all groups share
SHRINKAGE = 1.0  # the even spread added to it, as a share of a unit vector's


class Discriminants:
    def __init__(self, vectors: Floats, rows: Ints, labels: Ints) -> None:
        """From some rows of the vectors, each with the label of its group."""
        means, some = means_of_rows(vectors, rows, labels), sample_rows(len(rows), FITTED_ROWS)
        residues: Floats = (vectors[rows[some]] - means[labels[some]]).T
        width = len(residues)
        spread = dots(residues, residues) / len(some) + np.eye(width) * SHRINKAGE / width
        self._weights = dots(means, np.linalg.inv(spread).astype(np.float32))
        self._biases = np.log(np.bincount(labels)) - np.einsum("ij,ij->i", means, self._weights) / 2

    def scores(self, vectors: Floats) -> Floats:
        """Rows by groups: the log of each group's chance, but for a constant in each row."""
        scores: Floats = dots(vectors, self._weights) + self._biases
        return scores
