"""Pairing points with places, one to one, so that what lies together stays together."""

from cmath import sqrt
from itertools import accumulate

import numpy as np

from shoal.layouts.map.land import Points
from shoal.numerics.arrays import Ints

RELAXATIONS = 3  # rounds of moving each share's centre to its middle, which rounds the shares off


def divide(places: Points, centres: Points, sizes: Ints) -> Ints:
    """For each place, the centre whose share it is in. Shares are compact and of these sizes."""
    shares = np.zeros(len(places), np.intp)
    weights: list[int] = sizes.tolist()

    def middle(members: list[int]) -> complex:
        return sum([spots[n] * weights[n] for n in members]) / sum([weights[n] for n in members])

    def halve(inside: Ints, members: list[int]) -> None:
        if len(members) == 1:
            shares[inside] = members[0]
            return
        here, count = places[inside], len(inside)
        offsets = here - here.sum() / count
        # The sum of squares of complex offsets points along the longest axis, at twice its angle.
        turn = sqrt(offsets @ offsets).conjugate()
        members = sorted(members, key=lambda n: (spots[n] * turn).real)
        counts = list(accumulate([weights[n] for n in members[:-1]]))
        cut = min(range(len(counts)), key=lambda n: abs(2 * counts[n] - count))
        first, second = members[: cut + 1], members[cut + 1 :]
        # The border is a hyperbola, which curls round a small share; a line would cut a sliver.
        inside = inside[
            (abs(here - middle(first)) - abs(here - middle(second))).argsort(kind="stable")
        ]
        halve(inside[: counts[cut]], first)
        halve(inside[counts[cut] :], second)

    for _ in range(RELAXATIONS):
        spots: list[complex] = centres.tolist()
        earlier = shares.tobytes()
        halve(np.arange(len(places)), list(range(len(sizes))))
        if shares.tobytes() == earlier:
            break
        centres = means(places, shares)
    return shares


def means(points: Points, labels: Ints) -> Points:
    """The mean of the points with each label, from 0 up; 0 for a label that none has."""
    totals: Points = np.bincount(labels, points.real) + 1j * np.bincount(labels, points.imag)
    return totals / np.maximum(np.bincount(labels), 1)


def match(points: Points, places: Points, shares: Ints) -> Ints:
    """The index of each point's place in its share. `shares` holds for points and places alike.

    Every share's places are halved again and again, and its points in the same way.
    """
    place_order = point_order = np.argsort(shares, kind="stable")
    starts = np.diff(shares[place_order], prepend=-1) != 0
    while not starts.all():
        parts = starts.cumsum() - 1
        offsets = places[place_order] - means(places[place_order], parts)[parts]
        turns = np.exp(-0.5j * np.angle(means(offsets**2, parts)))[parts]
        place_order = place_order[_sort_within(parts, offsets * turns)]
        point_order = point_order[_sort_within(parts, points[point_order] * turns)]
        starts[np.flatnonzero(starts) + np.bincount(parts) // 2] = True
    matched = np.empty_like(point_order)
    matched[point_order] = place_order
    return matched


def _sort_within(parts: Ints, points: Points) -> Ints:
    along = points.real
    return np.argsort(parts * (np.ptp(along) + 1) + along, kind="stable")
