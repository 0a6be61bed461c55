"""The smooth border of a set of blocks."""

from collections import defaultdict
from collections.abc import Iterator
from collections.abc import Set as AbstractSet

from shoal.model.card_index import BLOCK, Block

Point = tuple[float, float]
LEAST_SMOOTHED = 12  # edges; smoothing would shrink a shorter loop away from its cards


def outline(blocks: AbstractSet[Block]) -> str:
    """As SVG path data. Holes run the other way round, so they stay unfilled."""
    return "".join(_curve(loop) for loop in loops(blocks))


def loops(blocks: AbstractSet[Block]) -> Iterator[list[Block]]:
    """The corners along each border, clockwise around the blocks."""
    edges: defaultdict[Block, list[Block]] = defaultdict(list)
    for x, y in sorted(blocks):
        if (x, y - 1) not in blocks:
            edges[x, y].append((x + 1, y))
        if (x + 1, y) not in blocks:
            edges[x + 1, y].append((x + 1, y + 1))
        if (x, y + 1) not in blocks:
            edges[x + 1, y + 1].append((x, y + 1))
        if (x - 1, y) not in blocks:
            edges[x, y + 1].append((x, y))
    for corner in list(edges):
        loop = []
        while edges[corner]:
            loop.append(corner)
            corner = edges[corner].pop()
        if loop:
            yield loop


def _curve(loop: list[Block]) -> str:
    points: list[Point] = [(x * BLOCK, y * BLOCK) for x, y in loop]
    if len(points) >= LEAST_SMOOTHED:
        points = _midpoints(_midpoints(points))  # turns stairs into slopes
    middles = _midpoints(points)
    bends = (
        f"Q{x:.0f} {y:.0f} {to_x:.0f} {to_y:.0f}"
        for (x, y), (to_x, to_y) in zip(points, middles, strict=True)
    )
    return f"M{middles[-1][0]:.0f} {middles[-1][1]:.0f}{''.join(bends)}Z"


def _midpoints(points: list[Point]) -> list[Point]:
    following = points[1:] + points[:1]
    return [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in zip(points, following, strict=True)]
