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


def edges_to(neighbours: Neighbours, most: int, width: int) -> Sparse:
    """From each row to its nearest neighbours, weighted by similarity over √rank."""
    rows = neighbours.rows[:, :most]
    ranks = np.arange(1, rows.shape[1] + 1, dtype=np.float32)
    weights = np.maximum(neighbours.cosines[:, : len(ranks)], FAINTEST) / np.sqrt(ranks)
    indptr = np.arange(len(rows) + 1) * len(ranks)
    return Sparse(weights.ravel(), rows.ravel(), indptr, (len(rows), width))


@dataclass(frozen=True, eq=False)
class Graph:
    """Each row's edges to its neighbours. An edge counts for both of its ends."""

    edges: Sparse

    @staticmethod
    def of(neighbours: Neighbours) -> "Graph":
        count = len(neighbours.rows)
        return Graph(edges_to(neighbours, neighbour_count(count), count))

    def step(self, vectors: Floats) -> Floats:
        """For each row, the vector expected after one step of a random walk from it."""
        outward, inward = self._chances
        stepped = outward @ vectors
        stepped += inward @ vectors
        stepped += STAYING * vectors
        return stepped

    def diffused(self, vectors: Floats) -> Floats:
        """Unit rows. A short title says little, and its neighbours say the rest."""
        for _ in range(STEPS):
            vectors = self.step(vectors)
        return unit_rows(vectors, in_place=True)

    @cached_property
    def _chances(self) -> list[Sparse]:
        """Of walking along each edge, and against it. An edge to a row with many counts less."""
        ways, count = [self.edges, self.edges.T], self.edges.shape[0]

        def totals(ways: list[Sparse]) -> Floats:
            sums: Floats = np.sum(
                [np.bincount(way.rows, way.data, count) for way in ways], 0, np.float32
            )
            return sums

        roots = np.sqrt(totals(ways))
        ways = [way.with_data(way.data / roots[way.indices]) for way in ways]
        sums = totals(ways) / (1 - STAYING)
        return [way.with_data(way.data / sums[way.rows]) for way in ways]
