"""The names that an arrangement chooses among, and where its items are to begin with."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from shoal.groups.names.headings import NO_HEADING, Headings
from shoal.groups.names.name import Name
from shoal.groups.names.paths import NONE
from shoal.numerics.arrays import Flags, Ints
from shoal.numerics.sparse import Sparse


class Standing(NamedTuple):
    """The groups that stand, with a column for each name that one goes by."""

    names: Sequence[Name]
    parents: Ints
    groups: Ints  # for each column, the first one of its group
    is_closed: Flags  # to new subgroups

    @staticmethod
    def none() -> "Standing":
        return Standing((), np.arange(0), np.arange(0), np.zeros(0, bool))


class Seats(NamedTuple):
    """For each place, where it is. One that has a home can only go down into a new subgroup."""

    homes: Ints
    is_fixed: Flags  # not even that

    @staticmethod
    def free(count: int) -> "Seats":
        return Seats(np.full(count, NONE), np.zeros(count, bool))


class Roster:
    """Each array has a value for each name: the standing ones, and then the new."""

    def __init__(self, headings: Headings, standing: Standing, new: Sequence[Name]) -> None:
        self.standing, self.names = standing, [*standing.names, *new]
        columns = np.arange(len(self.names))
        self.is_new: Flags = columns >= len(standing.names)
        self.is_closed = np.append(standing.is_closed, np.zeros(len(new), bool))
        self.groups = np.append(standing.groups, columns[self.is_new])
        self.numbers = np.array([name.heading for name in self.names], np.intp)
        self.is_phrase: Flags = self.numbers == NO_HEADING
        self.is_general = ~headings.needs_mention[self.numbers] & ~self.is_phrase
        self.is_broad = headings.is_broad[self.numbers] & ~self.is_phrase
        self.only_gathers = headings.only_gathers[self.numbers] & ~self.is_phrase & self.is_new
        self.lines = self._ancestry(headings)

    def _ancestry(self, headings: Headings) -> Sparse:
        """Names by names: each one's own group, and those above it in the tree of headings."""
        numbers, groups = self.numbers.tolist(), self.groups.tolist()
        columns = dict(zip(reversed(numbers), reversed(groups), strict=True))
        above = (headings.lines[n][:-1] if n != NO_HEADING else () for n in numbers)
        lines = (
            {own, *(columns[number] for number in line if number in columns)}
            for own, line in zip(groups, above, strict=True)
        )
        return Sparse.of_sets([np.array(sorted(line)) for line in lines], len(numbers))
