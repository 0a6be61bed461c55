"""Rectangles."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol


class Rectangle(Protocol):
    """A Box or a Card."""

    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...
    @property
    def width(self) -> float: ...
    @property
    def height(self) -> float: ...


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def between(cls, x1: float, y1: float, x2: float, y2: float) -> "Box":
        return cls(min(x1, x2), min(y1, y2), abs(x2 - x1), abs(y2 - y1))

    def grown(self, margin: float) -> "Box":
        x, y, width, height = self
        return Box(x - margin, y - margin, width + 2 * margin, height + 2 * margin)


def overlap(a: Rectangle, b: Rectangle) -> bool:
    """Rectangles that only touch do not overlap; a point inside a rectangle does."""
    return (
        a.x < b.x + b.width
        and b.x < a.x + a.width
        and a.y < b.y + b.height
        and b.y < a.y + a.height
    )


def encloses(outer: Rectangle, inner: Rectangle) -> bool:
    return (
        outer.x <= inner.x <= outer.x + outer.width - inner.width
        and outer.y <= inner.y <= outer.y + outer.height - inner.height
    )


def centre(box: Rectangle) -> tuple[float, float]:
    return box.x + box.width / 2, box.y + box.height / 2


def bounds(rectangles: Iterable[Rectangle]) -> Box | None:
    boxes = list(rectangles)
    if not boxes:
        return None
    return Box.between(
        min(box.x for box in boxes),
        min(box.y for box in boxes),
        max(box.x + box.width for box in boxes),
        max(box.y + box.height for box in boxes),
    )
