"""Table 1: the features of an element, and how similar two elements are in each, from 0 to 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np

from shoal.model.collages import Piece
from shoal.model.interest import STRONGEST_INTEREST
from shoal.model.items import Item
from shoal.model.weights import FEATURES
from shoal.numerics.arrays import Floats, Ints, dots
from shoal.numerics.words import Words

LABELLED = 6  # the features that are sets of names
VALUES = 6  # the authors, tags or folders of an item that are compared
AGE_APART = 30  # placements between two cards that halve their similarity of age
DICTIONARY_TEXTS = 200  # what the dictionary's frequencies count for beside the library's own


def sharpness(words: Words) -> Floats:
    """log(N/n) / log N for each stem; 0 for a stop word."""
    total = words.counts.shape[0] + DICTIONARY_TEXTS
    holders = words.counts.column_lengths + DICTIONARY_TEXTS * words.general_frequency
    return np.where(words.is_stop_stem, 0, np.log(total / np.maximum(holders, 1)) / np.log(total))


def labels_of(piece: Piece, item: Item) -> list[list[str]]:
    """Its media type, site, document type, authors, tags and folders."""
    folders = [
        " / ".join(f.topic[: depth + 1]) for f in item.was_in for depth in range(len(f.topic))
    ]
    media = "Pictures" if piece.image else "Text"
    sets = [media], [item.site], [item.kind], item.authors, item.tags, folders
    return [[name for name in dict.fromkeys(names) if name][:VALUES] for names in sets]


def label_codes(labels: list[list[str]]) -> Ints:
    codes = [[crc32(name.casefold().encode()) for name in names] for names in labels]
    return np.array([row + [0] * (VALUES - len(row)) for row in codes], np.uint32)


@dataclass(frozen=True)
class Crowd:
    """The features of some elements, to compare one of them with all."""

    vectors: Floats
    stems: Sequence[Ints]  # the composite term vectors
    labels: Ints  # codes by feature, value and element, filled up with 0
    arrivals: Floats
    interests: Floats

    def similarities(self, some: Sequence[int], sharpness: Floats | None = None) -> Floats:
        """By feature, by each of some elements, and by each of all.

        With `sharpness`, words are compared as the paper does.
        """
        rows = np.array(some)
        found = np.zeros((len(FEATURES), len(rows), len(self.vectors)), np.float32)
        if sharpness is None:
            found[0] = np.maximum(dots(self.vectors[rows], self.vectors), 0)
        else:
            found[0] = [self._shared_sharpness(self.stems[row], sharpness) for row in some]
        for shares, codes in zip(found[1:], self.labels, strict=False):
            owned = np.count_nonzero(codes[:, rows], axis=0)
            for own in codes[: owned.max(), rows]:
                share = ((own > 0) / np.maximum(owned, 1)).astype(np.float32)[:, None]
                shares += (own[:, None] == codes[codes.any(axis=1), None]).any(axis=0) * share
        found[-2] = AGE_APART / (AGE_APART + np.abs(self.arrivals - self.arrivals[rows, None]))
        clicks_apart = np.abs(self.interests - self.interests[rows, None])
        found[-1] = 1 - clicks_apart / (2 * STRONGEST_INTEREST)
        return found

    def _shared_sharpness(self, stems: Ints, sharpness: Floats) -> Floats:
        """The sharpness of the shared stems, as a share of that of all these stems."""
        own = np.zeros(len(sharpness))
        own[stems] = sharpness[stems] / (sharpness[stems].sum() or 1)
        theirs = self.stems
        holders = np.repeat(np.arange(len(theirs)), list(map(len, theirs)))
        return np.asarray(
            np.bincount(holders, own[np.concatenate(theirs)], len(theirs)), np.float32
        )
