"""A weighted graph of nearest neighbours."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from shoal.numerics.arrays import Floats, Ints
from shoal.numerics.neighbours import Neighbours
from shoal.numerics.sparse import Sparse

FAINTEST = 0.01  # the weight of an edge to a neighbour that has nothing in common


@dataclass(frozen=True, eq=False)
class Graph:
    """Each row's edges to its neighbours. An edge counts for both of its ends."""

    edges: Sparse

    @staticmethod
    def of(neighbours: Neighbours, count: int) -> "Graph":
        """With so many of each row's neighbours, weighted by cosine."""
        rows = neighbours.rows[:, :count]
        weights = np.maximum(neighbours.cosines[:, :count], FAINTEST)
        indptr = np.arange(len(rows) + 1) * rows.shape[1]
        return Graph(Sparse(weights.ravel(), rows.ravel(), indptr, (len(rows), len(rows))))

    def among(self, rows: Ints) -> "Graph":
        """The edges between these rows, which are numbered as they are given."""
        places = np.full(self.edges.shape[0], -1)
        places[rows] = np.arange(len(rows))
        taken = self.edges[rows]
        ends = places[taken.indices]
        return Graph(Sparse(taken.data, ends, taken.indptr, (len(rows),) * 2).where(ends >= 0))

    @cached_property
    def degrees(self) -> Floats:
        edges, count = self.edges, self.edges.shape[0]
        outward, inward = (np.bincount(of, edges.data, count) for of in (edges.rows, edges.indices))
        return outward + inward + FAINTEST

    def neighbourhoods(self, vectors: Floats) -> Floats:
        """For each row, the weighted mean of its neighbours' vectors."""
        totals = np.bincount(self.edges.rows, self.edges.data)
        return self.edges.with_data(self.edges.data / totals[self.edges.rows]) @ vectors
