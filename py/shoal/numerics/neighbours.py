"""Each row's nearest rows by cosine: exact for a few rows, roughly and in nearby cells for many."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from shoal.numerics.arrays import Floats, Ints, dots, members_of, renumber, rough_dots, sample_rows
from shoal.numerics.kmeans import centroids, nearest_centre

EXACT_UP_TO = 2000
MOST_UPDATED = 300  # rows; each is compared with all others
BLOCK = 128  # rows compared at a time, which bounds the memory
# Rows are parted into regions and regions into cells, so that time grows as the rows do.
# For each: how many rows a part has on average, and how many rows from outside join its search.
REGION, REGION_MARGIN = 4000, 4000
CELL, CELL_MARGIN = 80, 560
CENTRING_ROWS = 25  # a part, from which the parts' centres are found


@dataclass(frozen=True, eq=False)
class Neighbours:
    """A row for each vector, nearest first. No vector is its own neighbour."""

    rows: Ints
    cosines: Floats

    def take(self, order: Ints) -> "Neighbours":
        """Renumbered as `order` lists the rows, with -1 for rows that are new or gone."""
        is_old = order < len(self.rows)
        places = np.full(len(self.rows) + 1, -1)  # the last is where -1 leads
        places[order[is_old]] = np.flatnonzero(is_old)
        rows = np.where(is_old[:, None], places[self.rows.take(order, 0, mode="clip")], -1)
        return Neighbours(rows, self.cosines.take(order, 0, mode="clip"))


def top_columns(scores: Floats, count: int) -> tuple[Ints, Floats]:
    """The columns of each row's highest scores, best first, and those scores."""
    count = min(count, scores.shape[1])
    columns = np.zeros((len(scores), count), np.intp)
    left, rows = np.maximum(scores, np.finfo(scores.dtype).min), np.arange(len(scores))
    # In WebAssembly `argmax` is vectorised and `argpartition` is not: this wins up to some 30.
    for place in range(count):
        columns[:, place] = best = left.argmax(axis=1)
        left[rows, best] = -np.inf
    return columns, np.take_along_axis(scores, columns, axis=1)


def nearest_neighbours(vectors: Floats, count: int) -> Neighbours:
    """`count` neighbours for each row, or all the other rows if they are fewer."""
    count = max(0, min(count, len(vectors) - 1))
    found = Neighbours(
        np.zeros((len(vectors), count), np.intp), np.zeros((len(vectors), count), np.float32)
    )
    compare = dots if len(vectors) <= EXACT_UP_TO else rough_dots
    for rows, others in _cells(vectors, np.arange(len(vectors)), np.arange(0)):
        _search(vectors, rows, others, found, compare)
    return found


def updated_neighbours(earlier: Neighbours, vectors: Floats) -> Neighbours | None:
    """With a new search for the rows that hold a -1; None if a search for all would be quicker."""
    is_stale = (earlier.rows < 0).any(axis=1)
    if len(vectors) <= EXACT_UP_TO or is_stale.sum() > MOST_UPDATED:
        return None
    found = Neighbours(earlier.rows.copy(), earlier.cosines.copy())
    _search(vectors, np.flatnonzero(is_stale), np.flatnonzero(~is_stale), found, dots)
    return found


def _search(
    vectors: Floats,
    rows: Ints,
    others: Ints,
    found: Neighbours,
    compare: Callable[[Floats, Floats], Floats],
) -> None:
    """Fill in the neighbours that these rows have among themselves and the others."""
    candidates = np.concatenate([rows, others])
    compared = vectors.take(candidates, axis=0)
    for start in range(0, len(rows), BLOCK):
        block = rows[start : start + BLOCK]
        cosines = compare(vectors[block], compared)
        np.fill_diagonal(cosines[:, start:], -np.inf)
        columns, found.cosines[block] = top_columns(cosines, found.rows.shape[1])
        found.rows[block] = candidates[columns]


def _cells(vectors: Floats, rows: Ints, others: Ints) -> Iterator[tuple[Ints, Ints]]:
    """The rows in parts, each with the outside rows among which its neighbours are sought."""
    pool = np.concatenate([rows, others])
    if len(pool) <= EXACT_UP_TO or len(rows) <= 2 * CELL:
        yield rows, others
        return
    is_large = len(rows) > 3 * REGION
    size, margin = (REGION, REGION_MARGIN) if is_large else (CELL, CELL_MARGIN)
    pooled = vectors[pool]
    parts = len(rows) // size
    sample = pooled[sample_rows(len(rows), max(CENTRING_ROWS * parts, len(rows) // 4))]
    labels = nearest_centre(sample, sample[sample_rows(len(sample), parts, seed=1)])
    closeness = rough_dots(centroids(sample, renumber(labels)), pooled)
    clusters = members_of(closeness[:, : len(rows)].argmax(axis=0))
    for cluster, near in zip(clusters, closeness, strict=False):
        if not len(cluster):
            continue
        # Equal rows make one cluster however many they are.
        for part in np.array_split(cluster, -(-len(cluster) // (3 * size))):
            outside = near.copy()
            outside[part] = -np.inf
            count = min(margin, len(pool) - len(part))
            nearest = pool[np.argpartition(-outside, count - 1)[:count]]
            yield from _cells(vectors, rows[part], nearest) if is_large else [(rows[part], nearest)]
