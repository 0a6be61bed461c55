"""Runs of words, or of characters, that recur."""

from dataclasses import dataclass

import numpy as np

from shoal.groups.names.terms import Script, Terms
from shoal.groups.names.word_lists import WordClass
from shoal.numerics.arrays import Flags, Floats, Ints

MOST_WORDS = 3
MOST_CHARACTERS = 10  # in scripts without spaces
CUT_SHARE = 0.8  # a run is cut short if this share of its uses go on with the same word


@dataclass(frozen=True, eq=False)
class Grams:
    """The runs of one length: where each use starts, and which run it is of."""

    length: int
    starts: Ints
    ids: Ints
    examples: Ints  # for each run, the start of one use
    counts: Ints

    def share(self, flags: Flags, step: int = 0) -> Floats:
        """For each run, the share of its uses whose token at this step is flagged."""
        return np.bincount(self.ids, flags[self.starts + step]) / self.counts


def find_grams(terms: Terms) -> list[Grams]:
    """Runs of 1, 2, 3... terms. A longer run must recur, in all but a small text."""
    stream = terms.term_of[terms.tokens]
    goes_on = np.append(terms.joined, False)
    is_spaced = terms.scripts[terms.tokens] == Script.SPACED
    starts = np.flatnonzero(terms.classes[terms.tokens] != WordClass.UNFIT)
    codes = stream[starts].astype(np.int64)
    ladder: list[Grams] = []
    for length in range(1, MOST_CHARACTERS + 1):
        _, first, ids, counts = np.unique(codes, True, True, True)
        is_kept = (counts >= terms.least_uses) | (length == 1)
        if not is_kept.any():
            break
        examples, is_used = starts[first[is_kept]], is_kept[ids]
        starts, ids = starts[is_used], (np.cumsum(is_kept) - 1)[ids[is_used]]
        ladder.append(Grams(length, starts, ids, examples, counts[is_kept]))
        grows = goes_on[starts + length] & (~is_spaced[starts] | (length < MOST_WORDS))
        starts = starts[grows]
        codes = ids[grows].astype(np.int64) * len(terms.spellings) + stream[starts + length]
    return ladder


def cut_short(terms: Terms, grams: Grams, longer: Grams) -> Flags:
    """Which runs nearly always have the same words before them, or after: "Los", "Kong"."""
    id_at = np.full(len(terms.tokens), -1)
    id_at[grams.starts] = grams.ids
    ends_well = terms.classes[terms.tokens[longer.examples + longer.length - 1]] != WordClass.UNFIT
    whole = ends_well & (longer.counts > 1)
    cut = np.zeros(len(grams.counts), bool)
    for step in (0, longer.length - grams.length):
        inner = id_at[longer.examples + step]
        cut[inner[whole & (inner >= 0) & (longer.counts >= CUT_SHARE * grams.counts[inner])]] = True
    return cut
