"""Relevance feedback (section 3.3.3): from marked elements to the appeal of all others."""

from collections.abc import Sequence

import numpy as np

from shoal.numerics.arrays import Floats, Ints
from shoal.numerics.sparse import Sparse

GAIN = 3.0  # one click multiplies the weight of a very like element by about e to this
STRONGEST = 4.0  # the same exponent's limit, so that other things still count among the favourites
SHORT_TEXT = 30  # stems. A longer text holds marked words by chance, and each counts for less.


class Taste:
    """Short titles on one topic seldom share a word, so it has a direction as well as words."""

    def __init__(
        self, levels: Sequence[int], stems: Sequence[Ints], vectors: Floats, sharpness: Floats
    ) -> None:
        """For each marked element its level, its distinct stems and its vector."""
        self.direction: Floats = np.array(levels, np.float32) @ vectors
        self.stems: Floats = np.zeros(len(sharpness))
        for level, own in zip(levels, stems, strict=True):
            self.stems[own] += level * sharpness[own] / (sharpness[own].sum() or 1)

    def appeal(self, vectors: Floats, counts: Sparse) -> Floats:
        """A factor for the weight of each element, from its vector and its stems."""
        shared = np.bincount(counts.rows, self.stems[counts.indices], counts.shape[0])
        lengths = np.maximum(counts.lengths / SHORT_TEXT, 1)
        score = vectors @ self.direction + shared / np.sqrt(lengths)
        return np.asarray(np.exp(STRONGEST * np.tanh(GAIN * score / STRONGEST)))
