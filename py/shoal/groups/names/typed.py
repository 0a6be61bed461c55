"""Which items some typed names draw, when their groups have none to show what belongs there."""

from collections.abc import Sequence
from math import log

import numpy as np

from shoal.groups.names.name import Name
from shoal.groups.names.paths import NONE
from shoal.groups.names.truth import TRUE, Truth
from shoal.numerics.arrays import Flags, Floats, Ints
from shoal.numerics.sparse import Sparse

STEPS, OWN_SHARE = 2, 0.4  # of spreading to the neighbours: few links say their folder's name
# A list that is the whole tree is meant to hold all. The chance that a guess needs falls by this
# times the log of the names.
EASING, LEAST = 0.2, 0.03
PARENT = 0.3  # the power with which the parent's chance counts, which tells two senses apart
SPECIFICITY = 0.8  # the power with which it counts that a name is true of little else
BLOCK = 400_000  # pairs of an item and a name at a time, which bounds the memory


def draw(
    truth: Truth, company: Sparse, names: Sequence[Name], parents: Sequence[Name], is_all: bool
) -> tuple[Ints, Flags]:
    """Each place's name or NONE, and whether that is sure. `company` is of places by places."""
    count, step = company.shape[0], max(BLOCK // company.shape[0], 1)
    least = max(TRUE - EASING * log(len(names)) * is_all, LEAST)
    labels, (best, chance) = np.full(count, NONE), np.zeros((2, count), np.float32)
    for start in range(0, len(names), step):
        own = _spread(truth, company, names[start : start + step])
        appeals = own * (own > least) / np.maximum(own.sum(axis=0), 1) ** SPECIFICITY
        if any(parent.stems for parent in parents[start : start + step]):
            above = _spread(truth, company, parents[start : start + step]) ** PARENT
            appeals *= above / above.max(axis=0)
        columns = appeals.argmax(axis=1)
        rows = np.flatnonzero(appeals.max(axis=1) > best)
        labels[rows] = start + columns[rows]
        best[rows], chance[rows] = appeals[rows, columns[rows]], own[rows, columns[rows]]
    return labels, chance > TRUE


def _spread(truth: Truth, company: Sparse, names: Sequence[Name]) -> Floats:
    """Places by names."""
    places, columns = np.divmod(np.arange(company.shape[0] * len(names)), len(names))
    spread = own = truth.chances(names, places, columns).reshape(-1, len(names))
    for _ in range(STEPS):
        spread = OWN_SHARE * own + (1 - OWN_SHARE) * (company @ spread)
    return spread
