"""Which headings each item is about, by its vector and by the headings that it mentions."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from shoal.groups.names.headings import Headings
from shoal.numerics.arrays import Floats, Ints, dots, unit_rows
from shoal.numerics.sparse import Sparse
from shoal.numerics.words import Words

CONSIDERED = 24  # headings that the items of one cell choose among
CELL_SHARE = 0.6  # of an item's cosine is its cell's, since a title alone says little
MENTION = 0.08  # is added to the cosine of a heading that the item mentions
NONE_OF_THEM = 0.3  # the cosine at which an item is as likely to have no heading
TEMPERATURE = 0.04
FAINT = 0.02  # a smaller chance is dropped


class Prototypes(NamedTuple):
    """Unit vectors for the headings, in one language."""

    own: Floats
    whole: Floats  # of a heading with all those under it

    @staticmethod
    def of(headings: Headings, vectors: Floats) -> "Prototypes":
        own = unit_rows(vectors - vectors.mean(axis=0))
        return Prototypes(own, unit_rows(headings.summed(own.T).T))


class Mentions:
    """Finds the headings that items mention, among the stems of one library."""

    def __init__(
        self, words: Words, headings: Headings, stems_of: Callable[[str], frozenset[str]]
    ) -> None:
        names = [
            (number, [words.stem_ids[stem] for stem in stems])
            for number, heading in enumerate(headings.all)
            for stems in map(stems_of, heading.names)
            if words.stem_ids.keys() >= stems and not heading.is_ambiguous
        ]
        self._width = len(headings.all)
        self._numbers = np.array([number for number, _ in names], np.intp)
        self._lengths = np.array([len(stems) for _, stems in names], np.intp)
        stems = np.array([stem for _, each in names for stem in each], np.intp)
        owners = np.repeat(np.arange(len(names)), self._lengths)
        shape = words.counts.shape[1], len(names)
        self._by_stem = Sparse.from_entries(np.ones(len(stems)), stems, owners, shape)

    def of(self, counts: Sparse) -> Sparse:
        """Rows by headings: 1 where a row has every stem of one of a heading's names."""
        hits, shape = self._by_stem[counts.indices], (counts.shape[0], len(self._numbers))
        held = Sparse.from_entries(hits.data, counts.rows[hits.rows], hits.indices, shape)
        is_whole = held.data == self._lengths[held.indices]
        whole = held.where(is_whole).merge_columns(self._numbers, self._width)
        return whole.with_data(np.ones(len(whole.data)))


def subjects(
    meanings: Floats, mentioned: Sparse, cells: Sequence[tuple[Ints, Prototypes]]
) -> Sparse:
    """Rows by headings: a softmax over cosines. A cell is some rows that were grouped together."""
    is_mentioned = np.zeros(mentioned.shape, bool)
    is_mentioned[mentioned.rows, mentioned.indices] = True
    entries = []
    for rows, prototypes in cells:
        vectors = meanings[rows]
        shared = dots(unit_rows(vectors.sum(axis=0, keepdims=True)), prototypes.own)[0]
        near = np.argpartition(-shared, CONSIDERED)[:CONSIDERED]
        cosines = CELL_SHARE * shared[near] + (1 - CELL_SHARE) * dots(vectors, prototypes.own[near])
        cosines += MENTION * is_mentioned[rows[:, None], near]
        odds = np.exp((cosines - NONE_OF_THEM) / TEMPERATURE)
        chances = odds / (1 + odds.sum(axis=1, keepdims=True))
        places, columns = np.nonzero(chances > FAINT)
        entries.append((chances[places, columns], rows[places], near[columns]))
    data, all_rows, all_columns = map(np.concatenate, zip(*entries, strict=True))
    return Sparse.from_entries(data, all_rows, all_columns, mentioned.shape)
