"""Louvain's two steps, on all rows at once: move rows between communities, merge communities.

With W the weight of all edges and `vol` a sum of degrees, chance puts vol(a) vol(b) / W of the
weight between a and b. Modularity rises where more than `resolution` times that is found.
"""

import numpy as np

from shoal.numerics.arrays import Ints, noise, renumber
from shoal.numerics.graph import Graph

MOVING_SHARE = 0.8  # of the rows in each round: if all moved at once, pairs would swap for ever


def communities(graph: Graph, start: Ints, resolution: float, most: int) -> Ints:
    """At most `most` communities, from a partition that is finer than the one sought."""
    labels = move_rows(graph, start, 3 * resolution, rounds=3)  # strict, so that none dies early
    for fewest in (int(labels.max()) // 2 + 1, 1):
        labels = merge_communities(graph, labels, resolution, fewest, max(most, fewest))
        labels = move_rows(graph, labels, resolution, rounds=2)
    return labels


def move_rows(graph: Graph, labels: Ints, resolution: float, rounds: int) -> Ints:
    """Each row goes to the community where it raises modularity most."""
    edges, degrees, rows = graph.edges, graph.degrees, np.arange(len(labels))
    chance = degrees * (resolution / degrees.sum())
    for turn in range(rounds):
        labels = renumber(labels)
        volumes = np.bincount(labels, degrees)
        gains = np.outer(-chance.astype(np.float32), volumes.astype(np.float32))
        for starts, ends in ((edges.rows, edges.indices), (edges.indices, edges.rows)):
            np.add.at(gains.ravel(), starts * len(volumes) + labels[ends], edges.data)
        gains[rows, labels] += chance * degrees
        labels = np.where(noise(len(rows), turn) < MOVING_SHARE, gains.argmax(axis=1), labels)
    return renumber(labels)


def merge_communities(
    graph: Graph, labels: Ints, resolution: float, fewest: int, most: int
) -> Ints:
    """Pairs merge in order of how far their links exceed chance."""
    edges, volumes = graph.edges, np.bincount(labels, graph.degrees)
    count, total = len(volumes), volumes.sum()
    pairs = labels[edges.rows] * count + labels[edges.indices]
    links = np.bincount(pairs, edges.data, count**2).reshape(count, count)
    excess = (links + links.T + 1e-9) * total / np.outer(volumes, volumes)
    np.fill_diagonal(excess, -np.inf)
    targets = np.arange(count)
    for left in range(count, fewest, -1):
        a, b = divmod(int(excess.argmax()), count)
        if excess[a, b] <= resolution and left <= most:
            break
        joint = volumes[a] + volumes[b]
        excess[a] = excess[:, a] = (volumes[a] * excess[a] + volumes[b] * excess[b]) / joint
        excess[b] = excess[:, b] = -np.inf
        volumes[a] = joint
        targets[targets == b] = a
    return renumber(targets[labels])
