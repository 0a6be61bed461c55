"""Hierarchical clustering by complete linkage, in SciPy's format."""

import numpy as np
from numpy.typing import NDArray

from shoal.numerics.arrays import Floats, Ints

# One row a merge: the two nodes, their distance, and the points under the new node. Points are
# nodes 0..n-1, and row i makes node n+i.
Linkage = NDArray[np.float64]


def complete_linkage(distances: Floats) -> Linkage:
    """Like `scipy.cluster.hierarchy.complete`, from a square matrix. Ties go to earlier points."""
    count = len(distances)
    between = distances.astype(np.float64)
    np.fill_diagonal(between, np.inf)
    nodes, sizes = list(range(count)), [1] * count
    merges = []
    for new_node in range(count, 2 * count - 1):
        kept, gone = divmod(int(between.argmin()), count)
        sizes[kept] += sizes[gone]
        merges.append((*sorted((nodes[kept], nodes[gone])), between[kept, gone], sizes[kept]))
        between[kept] = between[:, kept] = np.maximum(between[kept], between[gone])
        between[gone] = between[:, gone] = np.inf
        nodes[kept] = new_node
    return np.array(merges, np.float64).reshape(-1, 4)


def leaves_under(linkage: Linkage) -> list[list[int]]:
    """For every node, the points under it from left to right."""
    leaves = [[point] for point in range(len(linkage) + 1)]
    for left, right in linkage[:, :2].astype(int).tolist():
        leaves.append(leaves[left] + leaves[right])
    return leaves


def cut(linkage: Linkage, clusters: int) -> Ints:
    """Each point's cluster, numbered from 0, when merging stops at that many clusters."""
    count = len(linkage) + 1
    top = list(range(2 * count - 1))
    made = linkage[: max(count - clusters, 0), :2].astype(int).tolist()
    for node, (left, right) in reversed(list(enumerate(made, count))):
        top[left] = top[right] = top[node]
    return np.unique(top[:count], return_inverse=True)[1]


def clusters_within(linkage: Linkage, distance: float) -> int:
    """How many clusters there are when no two points of one may be further apart than this."""
    return 1 + int((linkage[:, 2] > distance).sum())
