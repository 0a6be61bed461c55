"""What sites add to every title, such as "- YouTube"."""

import numpy as np

from shoal.numerics.arrays import Flags, Floats, Ints, noise
from shoal.numerics.words import Field, Words

LEAST_PAGES = 3
LEAST_SHARE = 0.3  # of a site's pages that must repeat a stretch


def boilerplate(words: Words) -> Flags:
    """For each token, whether it is in a stretch of prose that names its site or that it repeats.

    A stretch runs from one punctuation mark to the next.
    """
    height = len(words.offsets) - 1
    marks = noise(len(words.stems))[words.stem_of[words.tokens]]
    starts = np.flatnonzero(~words.joined)
    stretch_of = np.cumsum(~words.joined) - 1
    rows, fields = words.token_rows[starts], words.fields[starts]
    in_host = words.fields == Field.HOST
    sites = np.bincount(words.token_rows[in_host], marks[in_host], height)
    is_prose = (fields <= Field.TEXT) & (sites[rows] > 0)
    is_whole_title = (fields == Field.TITLE) & (
        np.bincount(rows[fields == Field.TITLE], minlength=height)[rows] == 1
    )
    stretches = np.bincount(stretch_of, marks)
    repeats = np.zeros(len(starts), np.intp)
    repeats[is_prose] = _repeats((stretches + np.pi * sites[rows])[is_prose])
    is_repeated = repeats >= np.maximum(LEAST_PAGES, LEAST_SHARE * _repeats(sites)[rows])
    flags = is_prose & ~is_whole_title & (is_repeated | (stretches == sites[rows]))
    return np.take(flags, stretch_of)


def _repeats(values: Floats | Ints) -> Ints:
    _, inverse, counts = np.unique(values, return_inverse=True, return_counts=True)
    return counts[inverse]
