"""Puts labels beside round things, so that none covers another or any of the things."""

from cmath import rect
from collections.abc import Iterable, Iterator
from math import pi

from msgspec import Struct

from shoal.model.geometry import Box, overlap

GAP = 3  # pixels
CORE = 0.5  # of a disc's radius: the part that holds its name
TURNS = [rect(1, step * side * pi / 6) for step in range(7) for side in (1, -1)][1:-1]


class Disc(Struct, frozen=True):
    centre: complex
    radius: float

    def touches(self, box: Box) -> bool:
        x = min(max(self.centre.real, box.x), box.x + box.width)
        y = min(max(self.centre.imag, box.y), box.y + box.height)
        return abs(complex(x, y) - self.centre) < self.radius


class Labels:
    """Place the most important first: one that finds no room is left out."""

    def __init__(self, width: float, height: float, discs: Iterable[Disc]) -> None:
        self._width, self._height = width, height
        self._discs = list(discs)
        self._taken: list[Box] = []

    def place(self, disc: Disc, width: float, height: float, towards: complex) -> Box | None:
        """As near to the given direction from the disc as there is room."""
        reach = disc.radius + width + 2 * height
        near = [d for d in self._discs if abs(d.centre - disc.centre) < reach + d.radius]
        for box in _boxes_around(disc, width, height, towards):
            if self._is_free(box) and not any(other.touches(box) for other in near):
                self._taken.append(box.grown(1))
                return box
        return None

    def least_hiding(self, disc: Disc, width: float, height: float) -> Box:
        """For a pop-up: beside the disc and inside the frame, where it hides the fewest others."""

        def inside(box: Box) -> Box:
            x, y = min(box.x, self._width - width - GAP), min(box.y, self._height - height - GAP)
            return Box(max(x, GAP), max(y, GAP), width, height)

        def hidden(box: Box) -> tuple[bool, int, int]:
            cores = (Disc(other.centre, other.radius * CORE) for other in self._discs)
            touched = sum(other.touches(box) for other in self._discs)
            return disc.touches(box), sum(core.touches(box) for core in cores), touched

        outward = disc.centre - complex(self._width, self._height) / 2
        return min(map(inside, _boxes_around(disc, width, height, outward)), key=hidden)

    def _is_free(self, box: Box) -> bool:
        is_inside = (
            0 <= box.x <= self._width - box.width and 0 <= box.y <= self._height - box.height
        )
        return is_inside and not any(overlap(box, other) for other in self._taken)


def _boxes_around(disc: Disc, width: float, height: float, towards: complex) -> Iterator[Box]:
    """Each next to the disc, from the given direction round to the opposite one."""
    towards = towards / abs(towards) if towards else 1j
    for turn in TURNS:
        way = towards * turn
        edge = disc.centre + way * (disc.radius + GAP)
        corner = way / max(abs(way.real), abs(way.imag))
        x = edge.real + (max(-1, min(1, 2 * corner.real)) - 1) * width / 2
        yield Box(x, edge.imag + (corner.imag - 1) * height / 2, width, height)
