"""Explicit clusters among a collage's cards, by average linkage."""

from collections.abc import Iterator

import numpy as np

from shoal.numerics.arrays import Flags, Floats, Ints, members_of, renumber

ALIKE = 0.5  # deviations above the mean similarity of all pairs, down to which clusters merge
OWN_PLACE = 5  # cards. A smaller cluster settles beside whatever is most like it.
INSIDE, OUTSIDE = 0.25, 0.4  # added to similarities within a cluster, and the factor for the others
TOUCHING = 60  # pixels between two cards, up to which they are neighbours


def gather(similarity: Floats, may_join: Flags | None = None) -> list[Ints]:
    """Clusters, the largest first. Two merge only if some pair between them may join."""
    count = len(similarity)
    if count < 3:
        return [np.array([n]) for n in range(count)]
    pairs = similarity[~np.eye(count, dtype=bool)]
    least = pairs.mean() + ALIKE * pairs.std()
    labels: Ints = np.arange(count)
    totals: Floats = similarity + similarity.T
    joins = np.ones_like(totals) if may_join is None else may_join.astype(np.float32)
    while True:
        sizes, clusters = np.bincount(labels), np.arange(len(totals))
        means = np.where(joins > 0, totals / (2 * np.outer(sizes, sizes)), -np.inf)
        np.fill_diagonal(means, -np.inf)
        best = means.argmax(axis=1)
        # All pairs that are each other's best merge at once, with the same result as one by one.
        merging = (best[best] == clusters) & (means[clusters, best] > least)
        if not merging.any():
            return sorted(members_of(labels), key=len, reverse=True)
        merged = renumber(np.where(merging, np.minimum(clusters, best), clusters))
        labels = merged[labels]
        totals = _sum_blocks(totals, merged)
        joins = _sum_blocks(joins, merged)


def touching(rectangles: Floats) -> Flags:
    """Which pairs of rows of (x, y, width, height) are neighbours."""
    low, high = rectangles[:, :2].T, (rectangles[:, :2] + rectangles[:, 2:]).T
    reaches = (low[0][:, None] <= high[0] + TOUCHING) & (low[1][:, None] <= high[1] + TOUCHING)
    return np.asarray(reaches & reaches.T)


def placing_plan(similarity: Floats, anchors: Flags, areas: Ints) -> Iterator[tuple[int, Floats]]:
    """The cards that are no anchors, each with the similarities by which to place it.

    They come cluster by cluster, those with an anchor first, and outward from each one's core.
    Large cards come early, while there is still room for them among their kind.
    """
    for members in sorted(gather(similarity), key=lambda members: not anchors[members].any()):
        within, left = similarity[np.ix_(members, members)], ~anchors[members]
        pull = within[~left].sum(axis=0) + 1e-3 * within.mean(axis=0)
        while left.any():
            chosen = np.where(left, pull * areas[members], -np.inf).argmax()
            row = similarity[members[chosen]].copy()
            if len(members) >= OWN_PLACE:
                row *= 0 if left.all() else OUTSIDE  # the first finds nothing: it takes open ground
                row[members] = within[chosen] + INSIDE
            yield int(members[chosen]), row
            pull, left[chosen] = pull + within[chosen], False


def _sum_blocks(matrix: Floats, labels: Ints) -> Floats:
    order = np.argsort(labels, kind="stable")
    starts = np.flatnonzero(np.diff(labels[order], prepend=-1))
    rows = np.add.reduceat(matrix[order], starts)
    return np.add.reduceat(rows.T[order], starts)
