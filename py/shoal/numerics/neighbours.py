"""Each row's nearest rows by cosine: exact for a few rows, within nearby cells for many."""

from dataclasses import dataclass

import numpy as np

from shoal.numerics.arrays import Floats, Ints, dots, members_of, sample_rows
from shoal.numerics.kmeans import centroids, kmeans

EXACT_UP_TO = 2000
CELL_SIZE = 80  # rows in a cell, on average
CANDIDATES = 640  # rows that each row is compared with
BLOCK = 512  # rows compared at a time, which bounds the memory


@dataclass(frozen=True, eq=False)
class Neighbours:
    """A row for each vector, nearest first. No vector is its own neighbour."""

    rows: Ints
    cosines: Floats


def top_columns(scores: Floats, count: int) -> tuple[Ints, Floats]:
    """The columns of each row's highest scores, best first, and those scores."""
    count = min(count, scores.shape[1])
    if count == 0:
        return np.zeros((len(scores), 0), np.intp), scores[:, :0]
    columns = np.argpartition(scores, -count, axis=1)[:, -count:]
    order = np.argsort(-np.take_along_axis(scores, columns, axis=1), axis=1, kind="stable")
    columns = np.take_along_axis(columns, order, axis=1)
    return columns, np.take_along_axis(scores, columns, axis=1)


def nearest_neighbours(vectors: Floats, count: int) -> Neighbours:
    """`count` neighbours for each row, or all the other rows if they are fewer."""
    count = max(0, min(count, len(vectors) - 1))
    found = Neighbours(
        np.zeros((len(vectors), count), np.intp), np.zeros((len(vectors), count), np.float32)
    )
    for cell, others in _cells(vectors):
        candidates = np.concatenate([cell, others])
        compared = vectors[candidates]
        for start in range(0, len(cell), BLOCK):
            rows = cell[start : start + BLOCK]
            cosines = dots(vectors[rows], compared)
            np.fill_diagonal(cosines[:, start:], -np.inf)
            columns, found.cosines[rows] = top_columns(cosines, count)
            found.rows[rows] = candidates[columns]
    return found


def _cells(vectors: Floats) -> list[tuple[Ints, Ints]]:
    """The rows in parts, each with the outside rows among which its neighbours are sought."""
    total = len(vectors)
    if total <= EXACT_UP_TO:
        return [(np.arange(total), np.arange(0))]
    labels = kmeans(vectors, vectors[sample_rows(total, total // CELL_SIZE)], 2)
    centres = centroids(vectors, labels)
    cells = []
    for cell, centre in zip(members_of(labels), centres, strict=True):
        closeness = dots(centre[None], vectors)
        closeness[0, cell] = -np.inf
        cells.append((cell, top_columns(closeness, min(CANDIDATES, total - len(cell)))[0][0]))
    return cells
