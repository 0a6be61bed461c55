"""Each item among those most similar to it: the graph that the groups and the Map are made from."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from shoal.groups.hierarchy import Hierarchy
from shoal.groups.similarity import Similarity
from shoal.numerics.arrays import Floats, Ints, dots, sample_rows, unit_rows
from shoal.numerics.graph import Graph, edges_to, neighbour_count
from shoal.numerics.neighbours import (
    Neighbours,
    nearest_neighbours,
    top_columns,
    updated_neighbours,
)
from shoal.numerics.sparse import Sparse
from shoal.numerics.svd import principal_axes

DIMENSIONS = 64  # more make the neighbours slower to find, and the groups no better
WHITENING = 0.4  # axes shrink by this power of their spread, so the broadest contrast rules less
FITTED_ROWS = 2000
NEIGHBOURS = 16
COMPANY = 12  # of them have a say in what is true of a row
ALONE = 0.2  # the weight of an imagined one that says nothing, so that faint ones count little
MERGED_NEIGHBOURS = 4  # of each row, that Ward's clustering starts from
FEW_PAIRS = 1_000_000  # of rows, up to which some rows are compared with all, one by one


@dataclass(frozen=True, eq=False)
class Neighbourhood:
    """Each part is found on first use."""

    similarity: Similarity
    inherited: Neighbours | None = None  # found earlier, with -1 where they no longer hold

    @cached_property
    def condensed(self) -> Floats:
        """The vectors as unit rows on their leading principal axes."""
        vectors = self.similarity.vectors
        values, axes = principal_axes(vectors[sample_rows(len(vectors), FITTED_ROWS)], DIMENSIONS)
        return unit_rows(dots(vectors, axes / values[:, None] ** WHITENING), in_place=True)

    @cached_property
    def neighbours(self) -> Neighbours:
        """By the whole similarity, but for a few later rows by their vectors alone."""
        updated = self.inherited and updated_neighbours(self.inherited, self.similarity.vectors)
        nearest = updated or nearest_neighbours(self.condensed, NEIGHBOURS)
        return updated or self.similarity.neighbours(nearest.rows)

    @property
    def graph(self) -> Graph:
        """Made anew each time, since it is large and seldom needed twice."""
        return Graph.of(self.neighbours)

    @cached_property
    def diffused(self) -> Floats:
        return self.graph.diffused(self.condensed)

    def company(self, rows: Ints) -> Sparse:
        """For these rows, the weights of their nearest neighbours, which sum to under 1."""
        count = len(self.similarity.vectors)
        if "neighbours" in vars(self) or len(rows) * count > FEW_PAIRS:
            near = Neighbours(self.neighbours.rows[rows], self.neighbours.cosines[rows])
        else:
            similarities = self.similarity.between(rows, np.arange(count))
            similarities[np.arange(len(rows)), rows] = -np.inf
            near = Neighbours(*top_columns(similarities, min(NEIGHBOURS, count - 1)))
        edges = edges_to(near, min(COMPANY, neighbour_count(count)), count)
        totals = np.bincount(edges.rows, edges.data) + ALONE
        return edges.with_data(edges.data / totals[edges.rows])

    def known_neighbours(self) -> Neighbours | None:
        """What a later neighbourhood can inherit, without a search."""
        known: Neighbours | None = vars(self).get("neighbours", self.inherited)
        return known

    def hierarchy(self, rows: Ints, detail: int = 0) -> Hierarchy:
        """Of some rows, as they lie among the rest."""
        count = len(self.diffused)
        places = np.full(count, -1)
        places[rows] = np.arange(len(rows))
        near = places[self.neighbours.rows[rows, :MERGED_NEIGHBOURS]]
        near = np.where(near < 0, places[rows, None], near)
        return Hierarchy(self.diffused[rows], near, rows, detail)

    def hierarchy_within(self, rows: Ints, detail: int = 0) -> Hierarchy:
        """Of some rows seen alone, without what they all have in common."""
        own = self.similarity.take(rows)
        alone = Neighbourhood(replace(own, vectors=unit_rows(own.vectors - own.vectors.mean(0))))
        near = alone.neighbours.rows[:, :MERGED_NEIGHBOURS]
        return Hierarchy(alone.diffused, near, rows, detail)
