"""The space in which a library's texts are vectors."""

import numpy as np

from shoal.numerics.arrays import Floats, unit_rows
from shoal.text.latent import LatentSpace
from shoal.text.scan import Scan

FIELD_WEIGHTS = np.array([1, 1, 1, 1, 1, 1, 0.3, 0], np.float32)


class Space:
    def __init__(self, scan: Scan) -> None:
        self._latent = LatentSpace(scan, FIELD_WEIGHTS[scan.fields])
        vectors = unit_rows(self._latent.embed(scan, FIELD_WEIGHTS[scan.fields]))
        self._mean = vectors.sum(axis=0) / (scan.height + 5)

    def embed(self, scan: Scan) -> Floats:
        vectors = unit_rows(self._latent.embed(scan, FIELD_WEIGHTS[scan.fields]))
        return unit_rows(np.pad(vectors - self._mean, ((0, 0), (0, 1)), constant_values=1e-3))
