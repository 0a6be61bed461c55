"""Arranging cards on new land: each subgroup in one piece, and related cards side by side."""

from typing import NamedTuple

import numpy as np

from shoal.layouts.land import Points
from shoal.layouts.matching import Matcher, divide, means
from shoal.layouts.survey import Survey
from shoal.numerics.arrays import Ints, dots

ROUNDS = 8  # of drawing cards to their neighbours and then spreading them over the places again
SMOOTH = 2  # steps towards the neighbours in each round
SCALE = 2.0  # in blocks: a neighbour further away than this pulls less and less
POWER_STEPS = 6  # for the leading components, of which a rough idea is enough


class Plot(NamedTuple):
    """Rows of one top group, and as many places."""

    rows: Ints
    places: Points


def arrange(survey: Survey, plots: list[Plot]) -> None:
    parcels = [parcel for plot in plots for parcel in _parcels(survey, plot, 1)]
    rows = np.concatenate([parcel.rows for parcel in parcels])
    places = np.concatenate([parcel.places for parcel in parcels])
    shares = np.repeat(np.arange(len(parcels)), [len(parcel.rows) for parcel in parcels])
    matcher, points, neighbours = Matcher(places, shares), survey.points, survey.neighbours[rows]
    ranks = 1 / np.sqrt(np.arange(1, neighbours.shape[1] + 1))
    for _ in range(ROUNDS):
        points[rows] = places[matcher.match(points[rows], shares)]
        for _ in range(SMOOTH):
            offsets = points[neighbours] - points[rows, None]
            weights = ranks / (1 + (offsets.real**2 + offsets.imag**2) / SCALE**2)
            points[rows] += (offsets * weights).sum(axis=1) / (weights.sum(axis=1) + 0.3)
    points[rows] = places[matcher.match(points[rows], shares)]


def _parcels(survey: Survey, plot: Plot, level: int) -> list[Plot]:
    """The plot divided among its deepest subgroups."""
    rows, places = plot
    _sketch(survey, plot)
    while level < survey.paths.shape[1] and not np.ptp(survey.paths[rows, level]):
        level += 1
    if level == survey.paths.shape[1]:
        return [plot]
    _, labels, sizes = np.unique(survey.paths[rows, level], return_inverse=True, return_counts=True)
    shares = divide(places, means(survey.points[rows], labels), sizes)
    parts = [Plot(rows[labels == label], places[shares == label]) for label in range(len(sizes))]
    for part in parts:
        survey.points[part.rows] = part.places.mean()
    return [parcel for part in parts for parcel in _parcels(survey, part, level + 1)]


def _sketch(survey: Survey, plot: Plot) -> None:
    """Spread rows over their places by their two leading components, facing their neighbours."""
    rows, places = plot
    vectors = survey.vectors[rows]
    vectors = vectors - vectors.mean(axis=0)
    axes = vectors[[0, -1]]
    for _ in range(POWER_STEPS):
        first, second = dots(axes, vectors)
        first /= np.sqrt(first @ first) + 1e-9
        second -= first * (first @ second)
        second /= np.sqrt(second @ second) + 1e-9
        axes = np.array([first, second]) @ vectors
    sketch = first + 1j * second
    middle = places.mean()
    pulls = survey.points[survey.neighbours[rows]] - middle
    pull = (pulls / (1 + np.abs(pulls))).sum(axis=1)
    sketch = max(sketch, sketch.conj(), key=lambda way: abs(np.vdot(way, pull)))
    turn = np.exp(1j * np.angle(np.vdot(sketch, pull)))
    survey.points[rows] = middle + sketch * turn * np.linalg.norm(places - middle) / 2**0.5
