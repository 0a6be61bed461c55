"""A tree as an array that has each name's parent."""

import numpy as np

from shoal.numerics.arrays import Ints
from shoal.numerics.sparse import Sparse

NONE = -1  # in place of a name's column: the top as a parent, and no group for an item


def paths_of(parents: Ints) -> Ints:
    """A line for each name, from itself up to the top and then NONE, and a last line for NONE."""
    parents = np.append(parents, NONE)
    steps = [np.append(np.arange(len(parents) - 1), NONE)]
    while (steps[-1] != NONE).any():
        steps.append(parents[steps[-1]])
    return np.column_stack(steps)


def tops_of(groups: Ints, paths: Ints) -> Ints:
    """For each of these groups, the outermost one that it is in."""
    tops: Ints = paths[groups, np.maximum((paths != NONE).sum(axis=1) - 1, 0)[groups]]
    return tops


def inside(groups: Ints, paths: Ints, width: int) -> Sparse:
    """Items by names: 1 for an item's group, and for each name above that."""
    lines = paths[groups]
    rows, levels = np.nonzero(lines != NONE)
    return Sparse.from_entries(np.ones(len(rows)), rows, lines[rows, levels], (len(groups), width))


def sizes_of(groups: Ints, paths: Ints) -> Ints:
    """How many of these items each name has, with those under it."""
    return np.bincount(paths[groups].ravel() + 1, minlength=len(paths))[1:]
