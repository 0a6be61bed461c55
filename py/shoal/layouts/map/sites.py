"""Where on the Map a new top group is founded."""

from cmath import rect
from collections.abc import Iterator
from math import ceil, tau

import numpy as np

from shoal.layouts.grid import footprint_sums
from shoal.layouts.map.land import CARDS_A_BLOCK, Land, Points
from shoal.numerics.arrays import Floats, Ints

ASPECT = 1.45  # of the whole Map, to suit a wide window
GATHERING = 0.8  # the pull to the Map's middle, where all related groups together pull with 1
CHOOSINESS = 12.0  # how much harder a more similar group pulls, per unit of cosine
RING_WATER = 1.6  # blocks between neighbours on a ring
OVERLAP = 0.16  # the share of a site that may be taken: a region bends round its neighbours


def founding_order(waiting: list[int], sizes: Ints, similarity: Floats) -> Iterator[int]:
    """Large groups first, so that small ones fill the bays; and each soon after its relatives."""
    left = np.zeros(len(sizes), bool)
    left[waiting] = True
    kinship = similarity[:, ~left].max(axis=1, initial=-1)
    while left.any():
        chosen = int(np.where(left, np.log(sizes + 1) + CHOOSINESS * kinship, -np.inf).argmax())
        left[chosen], kinship = False, np.maximum(kinship, similarity[chosen])
        yield chosen


def choose_site(
    land: Land, cards: int, centres: Points, similarity: Floats
) -> tuple[complex, complex]:
    """A block off the coast with room around it, near the similar groups at these centres.

    With it comes the direction from there to the Map's middle.
    """
    if not land.rights:
        return 0j, 0j
    pulls = np.exp(CHOOSINESS * similarity)
    pulls /= pulls.sum()
    held = np.fromiter(land.rights, complex)
    middle = complex(np.median(held.real), np.median(held.imag))
    sites = _offshore(held, middle, ceil((cards / CARDS_A_BLOCK) ** 0.5) | 1)
    outward = np.hypot((sites - middle).real / ASPECT**1.5, (sites - middle).imag)
    strongest = np.argsort(-pulls, kind="stable")[:8]
    cost = np.abs(sites[:, None] - centres[strongest]) @ pulls[strongest] + GATHERING * outward
    site = complex(sites[cost.argmin()])
    return site, (middle - site) / (abs(middle - site) or 1)


def ring_sites(land: Land, sizes: list[int]) -> Iterator[complex]:
    """A block for each group, given largest first, on rings around the land that is held."""
    held = np.fromiter(land.rights, complex)
    middle = complex(np.median(held.real), np.median(held.imag))
    radius = float(np.quantile(np.abs(held - middle), 0.95))  # a stray card must not widen it
    angle = tau
    for cards in sizes:
        pitch = (cards / CARDS_A_BLOCK) ** 0.5 + RING_WATER
        if angle + pitch / radius > tau:
            radius, angle = radius + pitch, 0
        site = middle + rect(radius, angle)
        angle += pitch / radius
        yield complex(round(site.real), round(site.imag))


def _offshore(held: Points, middle: complex, side: int) -> Points:
    """The middles of squares of an odd side that are mostly free and touch what is held."""
    # A card that was dragged far away must not stretch the grid.
    away = np.abs(held - middle)
    near = held[away <= away.min() + 2 * len(held) ** 0.5]
    margin = side + 1
    corner = complex(near.real.min() - margin, near.imag.min() - margin)
    rows, columns = (near - corner).imag.astype(int), (near - corner).real.astype(int)
    taken = np.zeros((rows.max() + margin + 1, columns.max() + margin + 1), bool)
    taken[rows, columns] = True
    roomy = footprint_sums(taken, side, side)[1:-1, 1:-1] <= OVERLAP * side**2
    touching = footprint_sums(taken, side + 2, side + 2) > 0
    inset = side // 2 + 1
    rows, columns = np.nonzero(roomy & touching & ~taken[inset:-inset, inset:-inset])
    return corner + (columns + inset) + 1j * (rows + inset)
