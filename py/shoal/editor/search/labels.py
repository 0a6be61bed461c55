"""Puts labels beside round things, so that none covers another or any of the things."""

from cmath import rect
from collections.abc import Iterable
from dataclasses import dataclass
from math import pi

from shoal.model.geometry import Box, overlap

GAP = 3  # pixels
TURNS = [rect(1, step * side * pi / 6) for step in range(7) for side in (1, -1)][1:-1]


@dataclass(frozen=True)
class Disc:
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
        towards = towards / abs(towards) if towards else 1j
        reach = disc.radius + width + 2 * height
        near = [d for d in self._discs if abs(d.centre - disc.centre) < reach + d.radius]
        for turn in TURNS:
            way = towards * turn
            edge = disc.centre + way * (disc.radius + GAP)
            corner = way / max(abs(way.real), abs(way.imag))
            x = edge.real + (max(-1, min(1, 2 * corner.real)) - 1) * width / 2
            box = Box(x, edge.imag + (corner.imag - 1) * height / 2, width, height)
            if self._is_free(box) and not any(other.touches(box) for other in near):
                self._taken.append(box.grown(1))
                return box
        return None

    def _is_free(self, box: Box) -> bool:
        is_inside = (
            0 <= box.x <= self._width - box.width and 0 <= box.y <= self._height - box.height
        )
        return is_inside and not any(overlap(box, other) for other in self._taken)
