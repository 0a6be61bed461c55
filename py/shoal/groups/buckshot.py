"""Buckshot: complete linkage on some seeds, and one pass that assigns the rest."""

from dataclasses import dataclass

import numpy as np

from shoal.model.analysis import MOST_CLUSTERS, Clustering
from shoal.numerics.arrays import Floats, Ints, dots, sample_rows, unit_rows
from shoal.numerics.kmeans import centroids, nearest_centre
from shoal.numerics.linkage import Linkage, clusters_within, complete_linkage, cut
from shoal.numerics.neighbours import top_columns

SEEDS = 150


@dataclass(frozen=True, eq=False)
class Buckshot:
    labels: Ints  # each vector's cluster
    linkage: Linkage  # of the seeds
    leaves: Ints  # each vector's nearest seed, as the linkage numbers it


def buckshot(vectors: Floats, clustering: Clustering, *, is_ranked: bool, smooth: bool) -> Buckshot:
    """The seeds are the first vectors if they are ranked, and otherwise a sample."""
    seeds = np.arange(min(SEEDS, len(vectors))) if is_ranked else sample_rows(len(vectors), SEEDS)
    points = _smoothed(vectors, seeds) if smooth else vectors[seeds]
    linkage = complete_linkage(np.maximum(1 - dots(points, points), 0).round(5))
    seed_labels = cut(linkage, _count(linkage, clustering))
    labels = nearest_centre(vectors, centroids(points, seed_labels))
    leaves = nearest_centre(vectors, vectors[seeds])
    labels[seeds], leaves[seeds] = seed_labels, np.arange(len(seeds))
    return Buckshot(labels, linkage, leaves)


def _count(linkage: Linkage, clustering: Clustering) -> int:
    distinct = clusters_within(linkage, 0)
    if clustering.cut == "count":
        return min(clustering.count, distinct, MOST_CLUSTERS)
    return min(clusters_within(linkage, 1 - clustering.least_similarity), MOST_CLUSTERS)


def _smoothed(vectors: Floats, seeds: Ints) -> Floats:
    near, _ = top_columns(dots(vectors[seeds], vectors), 4)
    return unit_rows(vectors[near].sum(axis=1))
