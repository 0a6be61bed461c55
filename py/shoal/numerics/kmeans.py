"""The steps of spherical k-means: rows and centres have length 1, and near means a high cosine."""

import numpy as np

from shoal.numerics.arrays import Floats, Ints, dots, offsets_of, renumber, unit_rows
from shoal.numerics.sparse import Sparse

FEW_LABELS = 10  # up to which a dense product is quicker than sorting
BLOCK = 4096  # rows compared at a time, which bounds the memory


def sums_by_label(vectors: Floats, labels: Ints, count: int = 0) -> Floats:
    """The sum of the rows of each label, for at least `count` labels."""
    count = max(count, int(labels.max(initial=-1)) + 1)
    if count <= FEW_LABELS:
        is_member = labels == np.arange(count)[:, None]
        sums: Floats = np.einsum(
            "kn,nd->kd", is_member.astype(np.float32), vectors.astype("f", copy=False)
        )
        return sums
    return _sums_of_rows(vectors, np.arange(len(labels)), labels, count)


def _sums_of_rows(vectors: Floats, rows: Ints, labels: Ints, count: int = 0) -> Floats:
    """`sums_by_label(vectors[rows], labels)`, without that copy."""
    sizes, members = np.bincount(labels, minlength=count), rows[np.argsort(labels, kind="stable")]
    shape = len(sizes), len(vectors)
    return Sparse(np.ones(len(rows), np.float32), members, offsets_of(sizes), shape) @ vectors


def means_by_label(vectors: Floats, labels: Ints, count: int = 0, doubt: float = 0) -> Floats:
    """The mean row of each label, as if it had `doubt` more rows of zeros."""
    means = sums_by_label(vectors, labels, count)
    means /= (np.bincount(labels, minlength=count) + doubt)[:, None]
    return means


def means_of_rows(vectors: Floats, rows: Ints, labels: Ints) -> Floats:
    means = _sums_of_rows(vectors, rows, labels)
    means /= np.bincount(labels)[:, None]
    return means


def centroids(vectors: Floats, labels: Ints, count: int = 0) -> Floats:
    return unit_rows(sums_by_label(vectors, labels, count))


def nearest_centre(vectors: Floats, centres: Floats) -> Ints:
    blocks = np.split(vectors, range(BLOCK, len(vectors), BLOCK))
    return np.concatenate([dots(block, centres).argmax(axis=1) for block in blocks])


def merge_alike(vectors: Floats, labels: Ints, least_cosine: float) -> Ints:
    """The labels after merging, closest first, the clusters whose centroids have this cosine."""
    sums = sums_by_label(vectors, labels)
    targets = np.arange(len(sums))
    while True:
        centres = unit_rows(sums)
        cosines = np.triu(dots(centres, centres), 1)
        a, b = divmod(int(cosines.argmax()), len(sums))
        if cosines[a, b] < least_cosine:
            return renumber(targets[labels])
        sums[a] += sums[b]
        sums[b] = 0
        targets[targets == b] = a
