"""Rectangular frames around groups of cards, for a format in which lying inside is belonging.

A board's groups are not rectangles, so their bounding boxes overlap. Each group keeps its own
arrangement, and the groups move apart until none does.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import ceil, floor, inf, sqrt
from statistics import fmean
from typing import NamedTuple

from shoal.model.geometry import Box, bounds, centre, overlap

MARGIN = 20  # from a frame to what is in it
GAP = 40  # around a frame, which leaves room for the label above it


class Frame(NamedTuple):
    name: str
    keys: Sequence[str]  # of the cards that are in it and in none of its inner frames
    inner: Sequence["Frame"] = ()


@dataclass
class Framed:
    cards: dict[str, Box]
    frames: list[tuple[str, Box]]  # each before those inside it

    def moved(self, dx: float, dy: float) -> "Framed":
        cards = {key: _moved(box, dx, dy) for key, box in self.cards.items()}
        return Framed(cards, [(name, _moved(box, dx, dy)) for name, box in self.frames])


class _Ground:
    """The boxes placed so far, by the cells of a grid, so that only near ones are compared."""

    def __init__(self, coming: Sequence[Box]) -> None:
        # With the root mean square, boxes of any mix of sizes cover a few cells each on average.
        self._width = sqrt(fmean(box.width**2 for box in coming)) + GAP
        self._height = sqrt(fmean(box.height**2 for box in coming)) + GAP
        self._cells: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)

    def add(self, box: Box) -> None:
        for cell in self._cells_under(box):
            self._cells[cell].append(box)

    def under(self, box: Box) -> Iterator[Box]:
        near = (other for cell in self._cells_under(box) for other in self._cells.get(cell, ()))
        return (other for other in near if overlap(box, other))

    def _cells_under(self, box: Box) -> Iterator[tuple[int, int]]:
        columns = range(floor(box.x / self._width), floor((box.x + box.width) / self._width) + 1)
        rows = range(floor(box.y / self._height), floor((box.y + box.height) / self._height) + 1)
        return product(columns, rows)


def lay_out(cards: Mapping[str, Box], frames: Sequence[Frame]) -> Framed:
    """Every card lies inside its own frames, and touches no other."""
    inside = {key for frame in frames for key in _keys_under(frame)}
    return _spread(cards, Frame("", [key for key in cards if key not in inside], frames))


def _keys_under(frame: Frame) -> list[str]:
    return [*frame.keys, *(key for inner in frame.inner for key in _keys_under(inner))]


def _spread(cards: Mapping[str, Box], frame: Frame) -> Framed:
    """What is in a frame. The inner frames nearest the middle stay, and the rest move outward."""
    blocks = []
    for inner in frame.inner:
        block = _spread(cards, inner)
        if box := bounds([*block.cards.values(), *(b.grown(MARGIN) for _, b in block.frames)]):
            blocks.append(Framed(block.cards, [(inner.name, box.grown(MARGIN)), *block.frames]))
    result = Framed({key: cards[key] for key in frame.keys}, [])
    if not (whole := bounds(block.frames[0][1] for block in blocks)):
        return result
    middle = complex(*centre(whole))
    taken = _Ground(
        [*(block.frames[0][1] for block in blocks), *(cards[key] for key in frame.keys)]
    )
    for block in sorted(blocks, key=lambda b: abs(complex(*centre(b.frames[0][1])) - middle)):
        block = block.moved(*_way_out(block.frames[0][1], taken, middle))
        taken.add(block.frames[0][1].grown(GAP))
        result.cards |= block.cards
        result.frames += block.frames
    caught = {key for key in frame.keys if any(taken.under(cards[key]))}
    for key in frame.keys:
        if key not in caught:
            taken.add(cards[key])
    for key in sorted(caught):
        result.cards[key] = _moved(cards[key], *_way_out(cards[key], taken, middle))
        taken.add(result.cards[key])
    return result


def _way_out(box: Box, taken: _Ground, middle: complex) -> tuple[int, int]:
    """The shortest move, in a straight line away from the middle, that clears all these."""
    way = complex(*centre(box)) - middle or 1
    way, distance = way / abs(way), 0
    box = box.grown(1)  # the move is rounded
    while hit := list(taken.under(_moved(box, way.real * distance, way.imag * distance))):
        distance = max(distance + 1, *(ceil(_past(box, way, other)) for other in hit))
    return round(way.real * distance), round(way.imag * distance)


def _past(box: Box, way: complex, other: Box) -> float:
    """How far the box must move this way to have passed the other."""
    dx = other.x + other.width - box.x if way.real > 0 else other.x - box.x - box.width
    dy = other.y + other.height - box.y if way.imag > 0 else other.y - box.y - box.height
    return min(dx / way.real if way.real else inf, dy / way.imag if way.imag else inf)


def _moved(box: Box, dx: float, dy: float) -> Box:
    return Box(box.x + dx, box.y + dy, box.width, box.height)
