"""An item goes as deep in a tree as the names are true of it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from shoal.groups.names.name import Name
from shoal.numerics.arrays import Flags, Floats, Ints
from shoal.numerics.sparse import Sparse

NONE = -1  # in place of a name's column: the top as a parent, and no group for an item
HELD = 0.5  # the claim from which a name holds an item
ON_THE_WAY = 0.3  # and that each name above it needs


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
    """For each place, where it is. One that has a home can only go further down in it."""

    homes: Ints
    is_fixed: Flags  # not even that

    @staticmethod
    def free(count: int) -> "Seats":
        return Seats(np.full(count, NONE), np.zeros(count, bool))


def paths_of(parents: Ints) -> Ints:
    """A line for each name, from itself up to the top and then NONE, and a last line for NONE."""
    parents = np.append(parents, NONE)
    steps = [np.append(np.arange(len(parents) - 1), NONE)]
    while (steps[-1] != NONE).any():
        steps.append(parents[steps[-1]])
    return np.column_stack(steps)


def reachable(claims: Sparse, paths: Ints, seats: Seats) -> Flags:
    """For each claim, whether its item may go to its name, past names that are all true of it."""
    homes, lines = seats.homes[claims.rows], paths[claims.indices]
    is_past_home = np.logical_or.accumulate(lines == homes[:, None], axis=1)
    is_home_on_it = (lines == homes[:, None]).any(axis=1)
    can_go: Flags = (claims.data > HELD) & is_home_on_it & ~seats.is_fixed[claims.rows]
    for level in range(1, lines.shape[1] - 1):
        asked = np.flatnonzero(can_go & ~is_past_home[:, level])
        can_go[asked] = claims.at(claims.rows[asked], lines[asked, level]) > ON_THE_WAY
    return can_go


def place(claims: Sparse, appeals: Floats, paths: Ints, seats: Seats) -> Ints:
    """For each place, the name with most appeal among those that it can reach, or its home."""
    best = claims.with_data(appeals).where(reachable(claims, paths, seats) & (appeals > 0)).largest(1)
    groups = seats.homes.copy()
    groups[best.rows] = best.indices
    return groups


def inside(homes: Ints, paths: Ints, width: int) -> Sparse:
    """Items by names: 1 for an item's home, and for each name above that."""
    lines = paths[homes]
    rows, levels = np.nonzero(lines != NONE)
    return Sparse.from_entries(np.ones(len(rows)), rows, lines[rows, levels], (len(homes), width))


def sizes_of(groups: Ints, paths: Ints) -> Ints:
    """How many of these items each name has, with those under it."""
    return np.bincount(paths[groups].ravel() + 1, minlength=len(paths))[1:]
