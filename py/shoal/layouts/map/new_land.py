"""Arranging cards on new land: each subgroup in one piece, and related cards side by side."""

from typing import NamedTuple

import numpy as np

from shoal.layouts.map.land import BLOCK_COLUMNS, BLOCK_ROWS, Points
from shoal.layouts.map.neighbouring import topic_centres
from shoal.layouts.map.pairing import divide, match, means
from shoal.layouts.map.survey import Kinship, Survey
from shoal.layouts.map.swaps import clump
from shoal.numerics.arrays import Ints, dots

LARGEST_PARCEL = 50  # cards. A larger subgroup is halved, so that time stays linear.
POWER_STEPS = 6  # for the leading components, of which a rough idea is enough


class Plot(NamedTuple):
    """Rows of one top group, and as many places, each the left of two free cells."""

    rows: Ints
    places: Points


def arrange(survey: Survey, plots: list[Plot]) -> None:
    kinship, points = survey.kinship(), survey.points
    for plot in plots:
        _sketch(points, kinship, plot)
    parcels = [parcel for plot in plots for parcel in _parcels(survey, kinship, plot)]
    rows = np.concatenate([parcel.rows for parcel in parcels])
    places = np.concatenate([parcel.places for parcel in parcels])
    shares = np.repeat(np.arange(len(parcels)), [len(parcel.rows) for parcel in parcels])
    points[rows] = places[match(points[rows], places, shares)]
    for parcel in parcels:
        lefts = points[parcel.rows]
        shift = lefts.imag * BLOCK_ROWS // 1 % 2 / BLOCK_COLUMNS  # they start out like bricks
        cells = np.concatenate([lefts + shift, lefts + 1 / BLOCK_COLUMNS - shift])
        points[parcel.rows] = cells[clump(kinship.vectors[parcel.rows], cells)]


def _parcels(survey: Survey, kinship: Kinship, plot: Plot) -> list[Plot]:
    """A sketched plot, divided among its deepest subgroups."""
    (rows, places), points = plot, survey.points
    if not _needs_dividing(survey, rows):
        return [plot]
    paths = survey.paths[rows]
    levels = np.flatnonzero((paths != paths[0]).any(axis=0))
    kinds = (
        paths[:, levels[0]]
        if len(levels)
        else points[rows].real.argsort().argsort() < len(rows) // 2
    )
    _, labels, sizes = np.unique(kinds, return_inverse=True, return_counts=True)
    centres = means(points[rows], labels)
    if len(levels) and levels[0] == 1:
        centres = topic_centres(survey, np.unique(survey.topics[rows]), centres, sizes)
    shares = divide(places, centres, sizes)
    parts = [Plot(rows[labels == label], places[shares == label]) for label in range(len(sizes))]
    points[rows] += (means(places, shares) - means(points[rows], labels))[labels]
    for part in parts:
        if _needs_dividing(survey, part.rows):
            _sketch(points, kinship, part)
    return [parcel for part in parts for parcel in _parcels(survey, kinship, part)]


def _needs_dividing(survey: Survey, rows: Ints) -> bool:
    return len(rows) > LARGEST_PARCEL or len(set(survey.leaves[rows].tolist())) > 1


def _sketch(points: Points, kinship: Kinship, plot: Plot) -> None:
    """Spread rows over their places by their two leading components, facing their neighbours."""
    rows, places = plot
    vectors = kinship.vectors[rows]
    vectors -= vectors.sum(axis=0) / len(rows)
    axes = vectors[[0, -1]]
    for _ in range(POWER_STEPS):
        first, second = dots(axes, vectors)
        first /= np.sqrt(first @ first) + 1e-9
        second -= first * (first @ second)
        second /= np.sqrt(second @ second) + 1e-9
        axes = np.einsum("kn,nd->kd", np.array([first, second]), vectors)
    sketch, middle = first + 1j * second, places.sum() / len(places)
    pulls = points[kinship.neighbours[rows]] - middle
    pull = (pulls / (1 + np.abs(pulls))).sum(axis=1)
    sketch = max(sketch, sketch.conj(), key=lambda way: abs(np.vdot(way, pull)))
    turn = np.exp(1j * np.angle(np.vdot(sketch, pull)))
    points[rows] = middle + sketch * turn * np.linalg.norm(places - middle) / 2**0.5
