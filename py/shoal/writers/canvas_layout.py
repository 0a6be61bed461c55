"""Rectangular frames around groups of cards, for a format in which lying inside is belonging.

A board's groups are not rectangles, so their bounding boxes overlap. Each group keeps its own
arrangement, and the groups move apart until none does.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, inf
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
    middle, taken = complex(*centre(whole)), list[Box]()
    for block in sorted(blocks, key=lambda b: abs(complex(*centre(b.frames[0][1])) - middle)):
        block = block.moved(*_way_out(block.frames[0][1], taken, middle))
        taken.append(block.frames[0][1].grown(GAP))
        result.cards |= block.cards
        result.frames += block.frames
    caught = {key for key in frame.keys if any(overlap(cards[key], box) for box in taken)}
    taken += [cards[key] for key in frame.keys if key not in caught]
    for key in sorted(caught):
        result.cards[key] = _moved(cards[key], *_way_out(cards[key], taken, middle))
        taken.append(result.cards[key])
    return result


def _way_out(box: Box, taken: list[Box], middle: complex) -> tuple[int, int]:
    """The shortest move, in a straight line away from the middle, that clears all these."""
    way = complex(*centre(box)) - middle or 1
    way, distance = way / abs(way), 0.0
    near = _along(box, way, taken)
    blocked = (
        (
            _crossing(box.x, box.width, other.x, other.width, way.real),
            _crossing(box.y, box.height, other.y, other.height, way.imag),
        )
        for other in (other.grown(1) for other in near)  # the move is rounded
    )
    for enters, leaves in sorted((max(x[0], y[0]), min(x[1], y[1])) for x, y in blocked):
        if enters < distance < leaves:
            distance = ceil(leaves)
    return round(way.real * distance), round(way.imag * distance)


def _along(box: Box, way: complex, others: list[Box]) -> list[Box]:
    """Those that the box would touch, or nearly, if it slid along a line in this direction."""
    across, down = -way.imag, way.real  # at right angles to the line
    wide, tall = abs(across) / 2, abs(down) / 2
    x, y = centre(box)
    line, reach = x * across + y * down, box.width * wide + box.height * tall + 2
    return [
        Box(x, y, width, height)
        for x, y, width, height in others
        if abs((x + width / 2) * across + (y + height / 2) * down - line)
        < reach + width * wide + height * tall
    ]


def _crossing(
    start: float, length: float, other: float, other_length: float, speed: float
) -> tuple[float, float]:
    """Along one axis: the distances moved between which two spans overlap."""
    first, last = other - start - length, other + other_length - start
    if not speed:
        return (-inf, inf) if first < 0 < last else (inf, -inf)
    return min(first / speed, last / speed), max(first / speed, last / speed)


def _moved(box: Box, dx: float, dy: float) -> Box:
    return Box(box.x + dx, box.y + dy, box.width, box.height)
