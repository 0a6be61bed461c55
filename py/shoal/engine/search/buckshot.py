"""Buckshot: complete linkage on some seeds, and one pass that assigns the rest."""

from dataclasses import dataclass

import numpy as np

from shoal.model.folders import PALETTE_SIZE
from shoal.numerics.arrays import Floats, Ints, dots, sample_rows, unit_rows
from shoal.numerics.kmeans import centroids, merge_alike, nearest_centre
from shoal.numerics.linkage import Linkage, clusters_within, complete_linkage, cut
from shoal.numerics.neighbours import top_columns
from shoal.protocol.analysis import MOST_CLUSTERS, Clustering

SEEDS = 150
CENTRING = 0.7  # how much of what all the hits share, such as the query's words, is taken away
NEIGHBOURS = 8  # one stray seed splits a cluster, so each is first averaged with these
NEIGHBOURS_AMONG = 10_000  # of a larger set, a sample
# The automatic cut: a least similarity, no more clusters than there are colours, and then those
# joined whose centroids are alike, since complete linkage cuts a large topic into pieces.
LEAST_SIMILARITY, MOST_AUTOMATIC, SAME_CLUSTER = 0.15, PALETTE_SIZE, 0.4


@dataclass(frozen=True, eq=False)
class Buckshot:
    labels: Ints  # each vector's cluster
    linkage: Linkage  # of the seeds
    leaves: Ints  # each vector's nearest seed, as the linkage numbers it


def contrasted(vectors: Floats, rows: Ints) -> Floats:
    taken = vectors[rows]
    taken -= CENTRING * taken.mean(axis=0)
    return unit_rows(taken, in_place=True)


def buckshot(vectors: Floats, clustering: Clustering, *, is_ranked: bool) -> Buckshot:
    """The seeds are the first vectors if they are ranked, and otherwise a sample."""
    seeds = np.arange(min(SEEDS, len(vectors))) if is_ranked else sample_rows(len(vectors), SEEDS)
    points = vectors[seeds] if clustering.keywords_only else _smoothed(vectors, seeds)
    linkage = complete_linkage(np.maximum(1 - dots(points, points), 0).round(5))
    seed_labels = cut(linkage, _count(linkage, clustering))
    if clustering.cut == "automatic" and not clustering.keywords_only:
        joined = merge_alike(points, seed_labels, SAME_CLUSTER)
        seed_labels = joined if joined.any() else seed_labels  # one cluster would tell nothing
    labels, leaves = np.full((2, len(vectors)), -1)
    labels[seeds], leaves[seeds] = seed_labels, np.arange(len(seeds))
    if len(rest := np.flatnonzero(leaves < 0)):
        labels[rest] = nearest_centre(vectors, centroids(points, seed_labels))[rest]
        leaves[rest] = nearest_centre(vectors, vectors[seeds])[rest]
    return Buckshot(labels, linkage, leaves)


def _count(linkage: Linkage, clustering: Clustering) -> int:
    """Identical vectors are never parted."""
    distinct = clusters_within(linkage, 0)
    if clustering.cut == "automatic":
        found = clusters_within(linkage, 1 - LEAST_SIMILARITY)
        return min(max(found, 2), distinct, MOST_AUTOMATIC)
    by_similarity = clusters_within(linkage, 1 - clustering.least_similarity)
    wanted = clustering.count if clustering.cut == "count" else by_similarity
    return min(wanted, distinct, MOST_CLUSTERS)


def _smoothed(vectors: Floats, seeds: Ints) -> Floats:
    pool = vectors[np.union1d(seeds, sample_rows(len(vectors), NEIGHBOURS_AMONG))]
    near, cosines = top_columns(dots(vectors[seeds], pool), NEIGHBOURS)
    return unit_rows(np.einsum("sn,snd->sd", np.maximum(cosines, 0), pool[near]))
