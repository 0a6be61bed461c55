"""Outlines as SVG path data. Holes run the other way round, so they stay unfilled."""

from collections import defaultdict
from collections.abc import Iterator, Set
from typing import TypeVar

from shoal.boards.card_index import BLOCK
from shoal.model.cards import CARD_WIDTH, CELL_HEIGHT, CELL_WIDTH

Square = tuple[int, int]  # a block or a cell, by column and row
Point = TypeVar("Point")

SHORE = 150  # from the blocks to the coast: just more than rounding takes off a corner
BEND = 30  # the most by which a border can round a corner and miss the card in it
GUTTER = (CELL_WIDTH - CARD_WIDTH) // 2  # from a cell's corner back to the middle between cards


def loops(squares: Set[Square]) -> Iterator[list[Square]]:
    """The corners along each edge, clockwise around the squares."""
    edges: defaultdict[Square, list[Square]] = defaultdict(list)
    # An edge lies wherever the squares differ from themselves moved by one.
    across, down = {(x + 1, y) for x, y in squares}, {(x, y + 1) for x, y in squares}
    for x, y in squares - down:
        edges[x, y].append((x + 1, y))
    for x, y in across - squares:
        edges[x, y].append((x, y + 1))
    for x, y in down - squares:
        edges[x + 1, y].append((x, y))
    for x, y in squares - across:
        edges[x, y + 1].append((x, y))
    for corner in sorted(edges):
        loop = []
        while ends := edges[corner]:
            loop.append(corner)
            ends.sort()
            corner = ends.pop()
        if loop:
            yield loop


def coast(blocks: Set[Square]) -> str:
    """A smooth line that encloses all of every block."""
    return "".join(_spline(_offshore(loop)) for loop in loops(blocks))


def border(cells: Set[Square]) -> str:
    """A line between the cards, which the cells on its other side share."""
    pieces = []
    for loop in loops(cells):
        command = "M"
        for (x0, y0), (x, y), (x1, y1) in _with_neighbours(loop):
            if x0 != x1 and y0 != y1:
                left, top = x * CELL_WIDTH - GUTTER, y * CELL_HEIGHT - GUTTER
                pieces.append(
                    f"{command}{left + (x0 - x) * BEND} {top + (y0 - y) * BEND}"
                    f"Q{left} {top} {left + (x1 - x) * BEND} {top + (y1 - y) * BEND}"
                )
                command = "L"
        pieces.append("Z")
    return "".join(pieces)


def _offshore(loop: list[Square]) -> list[complex]:
    """The polygon through the middles of the edges, which turns stairs into slopes, moved out."""
    middles = [(complex(*a) + complex(*b)) * BLOCK / 2 for _, a, b in _with_neighbours(loop)]
    points = []
    for before, here, after in _with_neighbours(middles):
        first, second = ((b - a) / abs(b - a) * -1j for a, b in ((before, here), (here, after)))
        points.append(here + SHORE * (first + second) / (1 + (first * second.conjugate()).real))
    return points


def _spline(points: list[complex]) -> str:
    start = (points[-1] + points[0]) / 2
    bends = (
        f"Q{here.real:.0f} {here.imag:.0f} {(end := (here + after) / 2).real:.0f} {end.imag:.0f}"
        for _, here, after in _with_neighbours(points)
    )
    return f"M{start.real:.0f} {start.imag:.0f}{''.join(bends)}Z"


def _with_neighbours(ring: list[Point]) -> Iterator[tuple[Point, Point, Point]]:
    return zip(ring[-1:] + ring[:-1], ring, ring[1:] + ring[:1], strict=True)
