"""Pairing points with places, one to one, so that what lies together stays together."""

import numpy as np

from shoal.layouts.map.land import Points
from shoal.numerics.arrays import Ints

RELAXATIONS = 3  # rounds of moving each share's centre to its middle, which rounds the shares off


def divide(places: Points, centres: Points, sizes: Ints) -> Ints:
    """For each place, the centre whose share it is in. Shares are compact and of these sizes."""
    shares = np.zeros(len(places), np.intp)

    def halve(inside: Ints, members: Ints) -> None:
        if len(members) == 1:
            shares[inside] = members[0]
            return
        here = places[inside]
        # The mean square of complex offsets points along the longest axis, at twice its angle.
        axis = np.sqrt(((here - here.mean()) ** 2).mean())
        members = members[np.argsort((centres[members] * axis.conjugate()).real, kind="stable")]
        counts = sizes[members].cumsum()
        cut = int(np.abs(counts[:-1] - len(inside) / 2).argmin()) + 1
        first, second = (
            centres[half] @ sizes[half] / sizes[half].sum() for half in np.split(members, [cut])
        )
        # The border is a hyperbola, which curls round a small share; a line would cut a sliver.
        inside = inside[np.argsort(np.abs(here - first) - np.abs(here - second), kind="stable")]
        halve(inside[: counts[cut - 1]], members[:cut])
        halve(inside[counts[cut - 1] :], members[cut:])

    for _ in range(RELAXATIONS):
        halve(np.arange(len(places)), np.arange(len(sizes)))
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
