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
THRESHOLD = 0.8  # in deviations above the mean: a card less similar than this repels
REPULSION = 2.5  # times as hard as attraction, which leaves a gap between clusters
# The first few cards say little of what is similar. They are pooled with so many imagined ones,
# whose similarities have this mean and deviation.
PRIOR_CARDS, USUAL = 8, 0.15
TIE = 1e-6  # sums closer than this differ only by rounding


def pair_similarity(weights: Floats, similarities: Floats) -> Floats:
    """Eq. 1, from a weight and similarities for each feature."""
    return np.asarray(np.einsum("f,f...->...", weights, similarities))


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


def contrast(similarity: Floats) -> Floats:
    """Standardised similarities: above 0 a card attracts, and below it repels."""
    count = similarity.shape[-1] + PRIOR_CARDS
    mean = (similarity.sum(axis=-1, keepdims=True) + PRIOR_CARDS * USUAL) / count
    squares = ((similarity - mean) ** 2).sum(axis=-1, keepdims=True) + PRIOR_CARDS * USUAL**2
    standard = (similarity - mean) / np.sqrt(squares / count) - THRESHOLD
    return np.asarray(np.where(standard > 0, standard, REPULSION * standard))


def related(grid: Grid, contrasts: Floats, reach_down: float, reach_across: float) -> Floats:
    """Eq. 2 of contrasts, spread by a Gaussian. Each row of them, for a new card, gives a field."""
    activation = grid.total(contrasts / np.maximum(grid.areas, 1))  # a large card counts once
    return spread(activation, reach_down, reach_across)


def spread(activation: Floats, reach_down: float, reach_across: float) -> Floats:
    """A Gaussian blur with these deviations, in cells."""
    rows, columns = activation.shape[-2:]
    down, across = _blur_factors(rows, reach_down), _blur_factors(columns, reach_across)
    return down[0] @ (down[1] @ activation @ across[0]) @ across[1]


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
def _blur_factors(cells: int, deviation: float) -> tuple[Floats, Floats]:
    """The blur's matrix as two thin ones: two narrower blurs, by way of a coarser grid."""
    spacing = 0.9 * deviation  # any wider, and the coarse grid would show as ripples
    coarse = np.arange(-2 * spacing, cells + 2 * spacing, spacing)
    weights = np.exp(-(((np.arange(cells)[:, None] - coarse) / deviation) ** 2))
    weights *= (spacing / deviation / (np.pi / 2) ** 0.5) ** 0.5
    # Numbers too small for full precision would slow every product down.
    thin = np.where(weights > TIE, weights, 0).astype(np.float32)
    return thin, np.ascontiguousarray(thin.T)
