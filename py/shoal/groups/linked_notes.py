"""Links between notes, as evidence that they belong together."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from shoal.model.items import Item, note_links
from shoal.numerics.arrays import Ints
from shoal.numerics.sparse import Sparse

MOST_LINKS = 8  # of a note; those to the least linked notes say the most


@dataclass(frozen=True, eq=False)
class LinkedNotes:
    """A column for each note, held by itself and by those that are linked with it either way.

    Two rows' dot product is so the tf-idf cosine of their circles, and an index of all notes counts
    for little.
    """

    circles: Sparse
    partners: Ints  # for each row, those that it is linked with, padded with itself

    @staticmethod
    def of(items: Sequence[Item]) -> "LinkedNotes":
        count = len(items)
        sources, targets = np.array(list(note_links(items)), np.intp).reshape(-1, 2).T
        own = np.union1d(sources, targets)
        rows, columns = np.hstack([sources, targets, own]), np.hstack([targets, sources, own])
        held = Sparse.from_entries(np.ones(len(rows)), rows, columns, (count, count))
        idf = np.log(count / held.column_lengths[held.indices], dtype=np.float32)
        circles = held.with_data(idf).largest(MOST_LINKS).unit_rows()
        partners, weights = circles.rectangles()
        return LinkedNotes(circles, np.where(weights > 0, partners, np.arange(count)[:, None]))


def partners_among(partners: Ints, rows: Ints) -> Ints:
    """Of these rows only, numbered as they are given."""
    places = np.full(len(partners), -1)
    places[rows] = np.arange(len(rows))
    found = places[partners[rows]]
    return np.where(found < 0, np.arange(len(rows))[:, None], found)
