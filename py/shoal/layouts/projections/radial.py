"""Arranges Radial's keywords, so that those which share documents stand together."""

import numpy as np

from shoal.numerics.arrays import Floats, dots, unit_rows
from shoal.numerics.linkage import complete_linkage, leaves_under

LEAST_GAP = 0.45  # between neighbours that are alike, as a share of that between unrelated ones
ALIKE = 0.3  # the cosine from which two keywords count as wholly alike


def arrange(matrix: Floats) -> Floats:
    """For each column of the document matrix, its place on the circle as a share of the turn."""
    columns = unit_rows(matrix.T)
    cosines = dots(columns, columns)
    linkage = complete_linkage(1 - cosines)
    order = np.array(leaves_under(linkage)[-1])
    likeness = np.minimum(cosines[order, np.roll(order, 1)] / ALIKE, 1)
    gaps = 1 - (1 - LEAST_GAP) * likeness
    turns = np.empty(len(order))
    turns[order] = (np.cumsum(gaps) - gaps[0]) / gaps.sum()
    return turns
