"""Where Radial puts a document. The page works this out itself, on every frame of a drag."""

from collections.abc import Iterable, Sequence
from math import atan, pi


def vector_sum(weights: Iterable[tuple[int, float]], anchors: Sequence[complex]) -> complex:
    """The keywords' positions, each times the document's weight for it."""
    total = 0j
    for keyword, weight in weights:
        total += weight * anchors[keyword]
    return total


def projected(point: complex, degree: float) -> complex:
    """The same direction, at a radius that the arctangent keeps under 1."""
    radius = abs(point)
    return point * (atan(degree * radius) / (pi / 2) / radius) if radius else point
