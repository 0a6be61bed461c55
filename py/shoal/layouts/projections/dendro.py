"""The Dendro map: the top of a binary tree, spread over the plane around its root."""

from dataclasses import dataclass
from math import cos, sin, tau

from shoal.numerics.linkage import Linkage

LEVELS = 5
SHORTENING = 0.78  # each level's step outward, as a share of the one before
CROWDING = 0.22  # labels lie level, so tips get more room at the top and bottom than at the sides


@dataclass(frozen=True)
class Placed:
    node: int  # as the linkage numbers it
    parent: int  # a position in the layout; the root is its own parent
    x: float
    y: float


def dendro(linkage: Linkage) -> list[Placed]:
    """The nodes within LEVELS of the root, in the unit circle, each before all that are under it.

    Every tip has an equal share of the turn, and every other node lies midway between its
    children, so each subtree keeps to a wedge of its own.
    """
    points = len(linkage) + 1
    nodes: list[tuple[int, int, int]] = []  # node, parent, level
    turns: dict[int, float] = {}  # by position, counted in tips
    tips = 0

    def visit(node: int, parent: int, level: int) -> float:
        nonlocal tips
        position = len(nodes)
        nodes.append((node, parent, level))
        if node < points or level == LEVELS:
            turns[position] = tips + 0.5
            tips += 1
        else:
            children = linkage[node - points, :2]
            turns[position] = sum(visit(int(child), position, level + 1) for child in children) / 2
        return turns[position]

    visit(2 * points - 2, 0, 0)
    depth = max(1, *(level for _, _, level in nodes))
    layout = []
    for position, (node, parent, level) in enumerate(nodes):
        radius = (1 - SHORTENING**level) / (1 - SHORTENING**depth)
        angle = tau * turns[position] / tips
        angle += CROWDING * sin(2 * angle)
        layout.append(Placed(node, parent, radius * sin(angle), -radius * cos(angle)))
    return layout
