"""Relatedness potential (Kerne et al., 2005): how much each cell attracts the next card."""

from functools import lru_cache
from itertools import product
from math import hypot
from random import Random

import numpy as np

from shoal.layouts.grid import Grid, footprint_sums
from shoal.numerics.arrays import Flags, Floats

DIST_WEIGHT = 0.1  # Eq. 3: enough to part unrelated cards, too little to outweigh a related one
SPREAD_RADIUS = 3  # Eq. 4-6, in cells: about the size of a card
RAISING, DAMPING = 0.5, 0.5  # rF and dF; the paper gives no values
CONTRAST = 0.5  # in deviations above the mean: a card less similar than this repels
TIE = 1e-6  # sums closer than this differ only by rounding


def pair_similarity(weights: Floats, similarities: Floats) -> Floats:
    """Eq. 1, from a weight and a row of similarities for each feature."""
    return weights @ similarities


def as_published(grid: Grid, similarity: Floats) -> Floats:
    """Eq. 2-6. Activation spreads from the field of Eq. 2, so the order of cells has no effect."""
    activation = grid.total(similarity)  # Eq. 2
    empty = grid.depth == 0
    potential: Floats = activation + empty * rim_pull(*grid.shape)  # Eq. 3
    kept = np.ones(grid.shape)
    (rows, columns), reach = grid.shape, SPREAD_RADIUS
    sources, depths = np.pad(activation, reach), np.pad(grid.depth, reach)
    for down, across in product(range(2 * reach + 1), repeat=2):
        distance = hypot(down - reach, across - reach)
        if not 0 < distance <= reach:
            continue
        alpha = np.s_[down : down + rows, across : across + columns]
        source, n_o = sources[alpha], depths[alpha]
        o_e = np.maximum(n_o + grid.depth, 1)
        exponent = distance / np.arange(1, o_e.max() + 1)
        raised = (1 + RAISING - RAISING**exponent)[o_e - 1]  # Eq. 4
        damped = (DAMPING**exponent)[o_e - 1]  # Eq. 5
        potential += np.where(empty, raised, damped) * np.maximum(source, 0)
        kept *= 1 - (source <= 0) * np.minimum(n_o * o_e / distance, 1)  # Eq. 6, clamped
    potential *= kept
    return potential


def related(grid: Grid, similarity: Floats, reach_down: float, reach_across: float) -> Floats:
    """Eq. 2 of standardised similarities, so that unrelated cards repel, spread by a Gaussian.

    Several rows of similarities, one for each new card, give a field each.
    """
    if not grid.cards:
        return grid.total(similarity)
    centred = similarity - similarity.mean(axis=-1, keepdims=True)
    deviation = np.sqrt((centred**2).mean(axis=-1, keepdims=True))
    contrast = centred / np.maximum(deviation, TIE) - CONTRAST * (deviation > TIE)
    activation = grid.total(contrast / np.maximum(grid.areas, 1))  # a large card counts once
    return spread(activation, reach_down, reach_across)


def spread(activation: Floats, reach_down: float, reach_across: float) -> Floats:
    """A Gaussian blur with these deviations, in cells."""
    rows, columns = activation.shape[-2:]
    return _gaussian(rows, reach_down) @ activation @ _gaussian(columns, reach_across)


def unclustered(grid: Grid, weights: Floats) -> Floats:
    """Section 3.1: the less weight lies on top of a cell, the better a place it is."""
    return -grid.on_top(weights)


@lru_cache(maxsize=4)
def rim_pull(rows: int, columns: int) -> Floats:
    """The second term of Eq. 3."""
    distance = np.hypot(
        *np.ix_(np.arange(rows) - (rows - 1) / 2, np.arange(columns) - (columns - 1) / 2)
    )
    pull: Floats = DIST_WEIGHT * distance / (distance.max() or 1)
    return pull


def best_place(
    potential: Floats, barred: Flags, size: tuple[int, int], random: Random
) -> tuple[int, int] | None:
    """The row and column at which a card of this size covers most potential and no barred cell."""
    totals = footprint_sums(potential, *size)
    totals[footprint_sums(barred, *size) > 0] = -np.inf
    best = totals.max(initial=-np.inf)
    if best == -np.inf:
        return None
    ties = np.flatnonzero(totals >= best - TIE)
    return divmod(int(ties[random.randrange(len(ties))]), len(totals[0]))


@lru_cache(maxsize=128)
def _gaussian(cells: int, deviation: float) -> Floats:
    steps = np.arange(cells)
    weights = np.exp(-0.5 * ((steps[:, None] - steps) / deviation) ** 2)
    # Numbers too small for full precision would slow every product down.
    return np.where(weights > TIE, weights, 0).astype(np.float32)
