"""Ward's hierarchical clustering, quick for many points since only linked clusters are compared."""

import numpy as np

from shoal.numerics.arrays import Floats, Ints, noise, pair_dots
from shoal.numerics.linkage import Linkage

ALL_PAIRS = 100  # so few clusters are all compared with each other


def ward_linkage(points: Floats, neighbours: Ints) -> Linkage:
    """Like `scipy.cluster.hierarchy.ward`, given some neighbours for each point.

    Each round merges all pairs of clusters that are each other's cheapest (Sumengen and others,
    "Scaling hierarchical agglomerative clustering to billion-sized datasets"). Children come
    before their parents, but the rows are not sorted by height.
    """
    count = len(points)
    means = np.empty((2 * count, points.shape[1]), np.float32)
    means[:count] = points
    squares, sizes, heights = np.zeros(2 * count), np.ones(2 * count), np.zeros(2 * count)
    squares[:count] = np.einsum("ij,ij->i", points, points)
    children = np.zeros((2 * count, 2), np.intp)
    # A chain through all points joins the graph's islands, and lets equal points pair off quickly.
    chain = np.argsort(points[:, :1].sum(axis=1), kind="stable")
    starts = np.append(np.repeat(np.arange(count), neighbours.shape[1]), chain[:-1])
    ends = np.append(neighbours.ravel(), chain[1:])
    edges, costs = np.zeros((2, 0), np.intp), np.zeros(0)
    made, is_complete = count, False
    while made < 2 * count - 1:
        if 2 * count - made <= ALL_PAIRS and not is_complete:
            left = np.flatnonzero(np.bincount(children[count:made].ravel(), minlength=made) == 0)
            starts, ends = (left[side] for side in np.triu_indices(len(left), 1))
            edges, costs, is_complete = edges[:, :0], costs[:0], True
        a, b = fresh = _distinct(starts, ends, made)
        gaps = np.maximum(squares[a] + squares[b] - 2 * pair_dots(means, a, b), 1e-5)
        ties = 1 + 1e-6 * noise(len(gaps), made)
        edges = np.hstack([edges, fresh])
        costs = np.append(costs, 2 * gaps * ties / (1 / sizes[a] + 1 / sizes[b]))

        cheapest = np.full(made, np.inf)
        for side in edges:
            np.minimum.at(cheapest, side, costs)
        is_mutual = (costs == cheapest[edges[0]]) & (costs == cheapest[edges[1]])
        a, b = pairs = edges.compress(is_mutual, axis=1)
        new = np.arange(made, made := made + len(a))
        children[new], sizes[new] = pairs.T, sizes[a] + sizes[b]
        heights[new] = np.max([np.sqrt(costs[is_mutual]), heights[a], heights[b]], axis=0)
        means[new] = (means[a] * sizes[a, None] + means[b] * sizes[b, None]) / sizes[new, None]
        squares[new] = np.einsum("ij,ij->i", means[new], means[new])

        merged_into = np.arange(made)
        merged_into[a] = merged_into[b] = new
        edges = merged_into[edges]
        is_stale = np.maximum(*edges) >= made - len(new)
        stale, kept = np.flatnonzero(is_stale), np.flatnonzero(~is_stale)
        starts, ends = edges[0][stale], edges[1][stale]
        edges, costs = np.array([edges[0][kept], edges[1][kept]]), costs[kept]
    return np.column_stack([children, heights, sizes])[count:made].astype(np.float64)


def _distinct(starts: Ints, ends: Ints, count: int) -> Ints:
    """Each edge once, and none from a node to itself."""
    codes = np.minimum(starts, ends).astype(np.int64) * count + np.maximum(starts, ends)
    codes = np.sort(codes[starts != ends], kind="stable")  # quicker on what is nearly in order
    return np.array(np.divmod(codes[np.diff(codes, prepend=-1) > 0], count), np.intp)
