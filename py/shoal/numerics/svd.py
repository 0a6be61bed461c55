"""The leading singular vectors of sparse and of dense matrices."""

import numpy as np

from shoal.numerics.arrays import Floats, dots, noise
from shoal.numerics.sparse import Sparse

SPARE = 8  # directions carried beyond those asked for, which makes the last ones accurate
NEGLIGIBLE = 1e-6  # share of the largest variance below which a direction is rounding error


def principal_axes(vectors: Floats, count: int) -> tuple[Floats, Floats]:
    """At most `count` singular values, largest first, and their right vectors as rows."""
    columns = np.ascontiguousarray(vectors.T)
    variances, axes = np.linalg.eigh(dots(columns, columns).astype(np.float64))
    kept = np.flatnonzero(variances > NEGLIGIBLE * variances.max(initial=0))[::-1][:count]
    return np.sqrt(variances[kept]).astype(np.float32), axes.T[kept].astype(np.float32)


def truncated_svd(matrix: Sparse, count: int, rounds: int = 3) -> tuple[Floats, Floats]:
    """As `principal_axes`, by randomised subspace iteration (Halko, Martinsson and Tropp)."""
    height, width = matrix.shape[0], count + SPARE
    left = noise(height * width).reshape(height, width) - 0.5
    for _ in range(rounds):
        left = matrix @ (matrix.T @ left)
        values, axes = principal_axes(left, width)
        left = dots(left, axes / values[:, None])
    right = matrix.T @ left
    values, axes = principal_axes(right, count)
    return values, dots(axes / values[:, None], right)
