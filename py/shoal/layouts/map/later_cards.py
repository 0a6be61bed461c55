"""Placing later cards by the field, in the free cells among the cards of their group."""

from collections import Counter
from itertools import product

import numpy as np

from shoal.layouts import field
from shoal.layouts.grid import Grid
from shoal.layouts.map.land import (
    BLOCK_COLUMNS,
    BLOCK_ROWS,
    CELLS,
    Land,
    Points,
    blocks_at,
    cell_centres,
)
from shoal.layouts.map.survey import Survey
from shoal.numerics.arrays import Ints, dots

REACH = 0.6  # of a card's pull, in blocks: about as far as its six nearest neighbours
BELONGING = 2.0  # added to each pull, so that a card keeps to its group even where nothing attracts
WIDEST = 9  # blocks across one field. A larger group is taken in parts, so that time stays linear.
_AROUND = [complex(x, y) for x, y in product((-1, 0, 1), repeat=2)]


def settle(survey: Survey, land: Land, newcomers: Ints, hosts: Ints) -> Ints:
    """Place what fits among the hosts, which share a top group, and return the rest."""
    if not len(newcomers):
        return newcomers
    points = survey.points[hosts]
    along = max(points.real, points.imag, key=np.ptp)
    if np.ptp(along) <= WIDEST:
        return _settle_in_one_field(survey, land, newcomers, hosts)
    is_low = along < (along.min() + along.max()) / 2
    low, high = hosts[is_low], hosts[~is_low]
    prefer_low = survey.vectors[newcomers] @ (survey.direction(low) - survey.direction(high)) > 0
    turned_away = settle(survey, land, newcomers[prefer_low], low)
    rest = settle(survey, land, np.concatenate([newcomers[~prefer_low], turned_away]), high)
    return rest if len(turned_away) else settle(survey, land, rest, low)


def _settle_in_one_field(survey: Survey, land: Land, newcomers: Ints, hosts: Ints) -> Ints:
    top = int(survey.tops[hosts[0]])
    blocks = blocks_at(survey.points[hosts])
    room = _room(land, top, blocks)
    if not len(room):
        return newcomers
    left = (int(blocks.real.min()) - 1) * BLOCK_COLUMNS
    upper = (int(blocks.imag.min()) - 1) * BLOCK_ROWS
    rows, columns = room.imag.astype(int) - upper, room.real.astype(int) - left
    grid = Grid(
        (int(np.ptp(blocks.imag)) + 3) * BLOCK_ROWS,
        (int(np.ptp(blocks.real)) + 3) * BLOCK_COLUMNS,
        survey.boxes[hosts] - (left, upper, left, upper),
    )
    similarity = dots(survey.vectors[newcomers], survey.vectors[hosts])
    closest_first = np.argsort(-similarity.max(axis=1), kind="stable")
    placed, rest = np.split(closest_first, [len(room)])
    pulls = field.contrast(similarity[placed]) + BELONGING
    fields = field.related(grid, pulls, REACH * BLOCK_ROWS, REACH * BLOCK_COLUMNS)
    potentials, chosen = fields[:, rows, columns], []
    for potential in potentials:
        chosen.append(potential.argmax())
        potentials[:, chosen[-1]] = -np.inf
    land.occupy(top, room[chosen])
    survey.points[newcomers[placed]] = cell_centres(room[chosen])
    return newcomers[rest]


def _room(land: Land, top: int, blocks: Points) -> Points:
    """The free cells of these blocks, and of the empty ones beside them that the group may use."""
    hosts = Counter(blocks.tolist())
    room = []
    for block in dict.fromkeys(block + step for block in hosts for step in _AROUND):
        # A lone card in another group's waters was put there by hand, and claims nothing.
        if hosts[block] > 1 or land.is_open(block, top):
            free = land.free_cells(block)
            if hosts[block] or len(free) == len(CELLS):
                room += free
    return np.array(room, complex)
