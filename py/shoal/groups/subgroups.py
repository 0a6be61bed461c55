"""Dividing a group, and its parts in turn, until each can be taken in at a glance."""

from dataclasses import dataclass

import numpy as np

from shoal.groups.communities import seeded, smoothed, without_scraps
from shoal.groups.modularity import communities
from shoal.numerics.arrays import Flags, Floats, Ints, dots, members_of, unit_rows
from shoal.numerics.graph import Graph
from shoal.numerics.svd import principal_axes

LARGEST_UNDIVIDED = 70
USUAL_SIZE = 30  # a group has at most one part for so many rows
MOST_PARTS = 10
SMALLEST_PART = 8


@dataclass(frozen=True, eq=False)
class Branch:
    rows: Ints
    parts: list["Branch"]  # none, or at least two that hold all the rows between them


def branches(graph: Graph, vectors: Floats, rows: Ints, labels: Ints) -> list[Branch]:
    """A branch for each label. The graph, the vectors and the labels are those of the rows."""
    return [
        Branch(rows[part], divided(graph.among(part), vectors[part], rows[part]))
        if len(part) > LARGEST_UNDIVIDED
        else Branch(rows[part], [])
        for part in members_of(labels)
    ]


def divided(graph: Graph, vectors: Floats, rows: Ints) -> list[Branch]:
    """The parts of one group, or none if it has no seam."""
    smooth = smoothed(graph, unit_rows(vectors - vectors.mean(axis=0)))
    most = min(MOST_PARTS, max(2, len(rows) // USUAL_SIZE))
    labels = communities(graph, seeded(smooth, 3 * most), 1, most)
    labels = without_scraps(smooth, labels, SMALLEST_PART)
    return branches(graph, vectors, rows, labels) if labels.any() else []


def halves(vectors: Floats) -> Ints:
    """Two labels for two or more rows, however alike: the sides of their main axis."""
    centred = vectors - vectors.mean(axis=0)
    sides: Flags = dots(centred, principal_axes(centred, 1)[1]).sum(axis=1) > 0
    if sides.all() or not sides.any():
        sides = np.arange(len(sides)) >= len(sides) // 2
    return sides.astype(np.intp)
