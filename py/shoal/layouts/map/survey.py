"""What the Map's layout knows of the items, a row each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from shoal.layouts.map.land import Points
from shoal.numerics.arrays import Flags, Floats, Ints, renumber, unit_rows
from shoal.numerics.kmeans import sums_by_label


class Kinship(NamedTuple):
    vectors: Floats  # short, and evened out among neighbours
    neighbours: Ints  # the most similar rows


@dataclass(frozen=True)
class Survey:
    vectors: Floats  # unit rows
    kinship: Callable[[], Kinship]  # slow to find, and needed only for new land
    paths: Ints  # groups numbered from 0, from the top group down; a short path repeats its end
    standing: Flags  # has a card already
    boxes: Ints  # the cells that its card covers
    points: Points  # the middle of its card; the layout fills in those that it places

    @property
    def tops(self) -> Ints:
        return self.paths[:, 0]

    @cached_property
    def topics(self) -> Ints:
        """The groups of the second level, numbered without gaps."""
        return renumber(self.paths[:, min(1, self.paths.shape[1] - 1)])

    @cached_property
    def topic_directions(self) -> Floats:
        return unit_rows(sums_by_label(self.vectors, self.topics))

    @property
    def leaves(self) -> Ints:
        return self.paths[:, -1]

    def direction(self, rows: Ints) -> Floats:
        """The unit mean of some rows' vectors."""
        total: Floats = self.vectors[rows].sum(axis=0)
        return total / (np.linalg.norm(total) or 1)


def split_by(labels: Ints, rows: Ints) -> Iterator[tuple[int, Ints]]:
    """Each label that some of the rows have, with those rows."""
    rows = rows[np.argsort(labels[rows], kind="stable")]
    found, starts = np.unique(labels[rows], return_index=True)
    return zip(found.tolist(), np.split(rows, starts[1:]), strict=False)
