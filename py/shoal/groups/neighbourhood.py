"""Each item among those most similar to it: the graph that the groups and the Map are made from."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from shoal.groups.hierarchy import Hierarchy
from shoal.groups.similarity import Similarity
from shoal.numerics.arrays import Flags, Floats, Ints, dots, sample_rows, unit_rows
from shoal.numerics.graph import Graph
from shoal.numerics.neighbours import Neighbours, nearest_neighbours, updated_neighbours
from shoal.numerics.svd import principal_axes

DIMENSIONS = 64  # more make the neighbours slower to find, and the groups no better
WHITENING = 0.4  # axes shrink by this power of their spread, so the broadest contrast rules less
FITTED_ROWS = 2000
NEIGHBOURS = 16
MERGED_NEIGHBOURS = 4  # of each row, that Ward's clustering starts from
CHANCE = 0.2  # the similarity that the nearest of many unrelated rows reach
DISSENT = 0.3  # an imagined neighbour that disagrees, so that faint ones prove nothing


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

    def agreement(self, labels: Ints, is_witness: Flags) -> Floats:
        """For each row, how far those of its neighbours that are witnesses bear out its label."""
        near, similarities = self.neighbours.rows, self.neighbours.cosines
        heard = np.maximum(similarities - CHANCE, 0) * is_witness[near]
        alike = heard * (labels[near] == labels[:, None])
        shares: Floats = alike.sum(axis=1) / (heard.sum(axis=1) + DISSENT)
        return shares

    def known_neighbours(self) -> Neighbours | None:
        """What a later neighbourhood can inherit, without a search."""
        known: Neighbours | None = vars(self).get("neighbours", self.inherited)
        return known

    def hierarchy(self, rows: Ints) -> Hierarchy:
        """Of some rows, as they lie among the rest."""
        count = len(self.diffused)
        places = np.full(count, -1)
        places[rows] = np.arange(len(rows))
        near = places[self.neighbours.rows[rows, :MERGED_NEIGHBOURS]]
        near = np.where(near < 0, places[rows, None], near)
        return Hierarchy(self.diffused[rows], near, rows, count)

    def hierarchy_within(self, rows: Ints) -> Hierarchy:
        """Of some rows seen alone, without what they all have in common."""
        own = self.similarity.take(rows)
        alone = Neighbourhood(replace(own, vectors=unit_rows(own.vectors - own.vectors.mean(0))))
        near = alone.neighbours.rows[:, :MERGED_NEIGHBOURS]
        return Hierarchy(alone.diffused, near, rows, len(self.similarity.vectors))
