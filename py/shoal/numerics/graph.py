"""A weighted graph of nearest neighbours."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from shoal.numerics.arrays import Floats, unit_rows
from shoal.numerics.neighbours import Neighbours
from shoal.numerics.sparse import Sparse

FAINTEST = 0.01  # the weight of an edge to a neighbour that has nothing in common
STEPS = 4  # of a diffusion
STAYING = 0.15  # the share of its own vector that a row keeps in a step


def neighbour_count(rows: int) -> int:
    """Few enough that a small topic's rows need not reach outside it."""
    return max(2, int(rows**0.5))


@dataclass(frozen=True, eq=False)
class Graph:
    """Each row's edges to its neighbours. An edge counts for both of its ends."""

    edges: Sparse

    @staticmethod
    def of(neighbours: Neighbours) -> "Graph":
        """Weighted by similarity over √rank."""
        count = len(neighbours.rows)
        rows = neighbours.rows[:, : neighbour_count(count)]
        ranks = np.arange(1, rows.shape[1] + 1, dtype=np.float32)
        weights = np.maximum(neighbours.cosines[:, : len(ranks)], FAINTEST) / np.sqrt(ranks)
        indptr = np.arange(count + 1) * len(ranks)
        return Graph(Sparse(weights.ravel(), rows.ravel(), indptr, (count, count)))

    @cached_property
    def walk(self) -> Sparse:
        """The chances of a random walk's step. An edge to a row with many edges counts less."""
        edges, own = self.edges, np.arange(self.edges.shape[0])
        starts, ends = np.append(edges.rows, edges.indices), np.append(edges.indices, edges.rows)
        weights = np.tile(edges.data, 2)
        weights = weights / np.sqrt(np.bincount(starts, weights))[ends]
        chances = (1 - STAYING) * weights / np.bincount(starts, weights)[starts]
        return Sparse.from_entries(
            np.append(chances, np.full(len(own), STAYING)),
            np.append(starts, own),
            np.append(ends, own),
            edges.shape,
        )

    def diffused(self, vectors: Floats) -> Floats:
        """Unit rows. A short title says little, and its neighbours say the rest."""
        for _ in range(STEPS):
            vectors = self.walk @ vectors
        return unit_rows(vectors, in_place=True)
