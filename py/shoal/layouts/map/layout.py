"""The Map's layout: a cell for every item that has no card, while no card moves."""

import numpy as np

from shoal.layouts.map.land import Land, Points, blocks_at, cell_centres
from shoal.layouts.map.later_cards import settle
from shoal.layouts.map.neighbouring import closest_topics
from shoal.layouts.map.new_land import Plot, arrange
from shoal.layouts.map.pairing import means
from shoal.layouts.map.sites import choose_site, founding_order, ring_sites
from shoal.layouts.map.survey import Survey, split_by
from shoal.numerics.arrays import Ints

OUTNUMBERED = 2  # a group with this many times more newcomers than cards is laid out afresh
FEW = 12  # a new subgroup up to this size settles in its parent's free cells
MOST_COMPARED = 200  # top groups, new or standing. More go on rings, so that time stays linear.
ITEMS_FOR_WIDER_WATER = 300  # a group. Channels widen with the regions, to stay visible from afar.


def lay_out(survey: Survey, unsorted: int) -> None:
    """Fill in the points of the rows that have no card. `unsorted` is the group with no topic."""
    standing, waiting = np.flatnonzero(survey.standing), np.flatnonzero(~survey.standing)
    water = max(1, round((np.bincount(survey.tops).mean() / ITEMS_FOR_WIDER_WATER) ** 0.5))
    land = Land(survey.boxes[standing], survey.tops[standing], water)
    hosts = dict(split_by(survey.tops, standing))
    plots: list[Plot] = []
    anchored: dict[int, Ints] = {}
    new: dict[int, Ints] = {}
    for top, rows in split_by(survey.tops, waiting):
        if top not in hosts:
            new[top] = rows
        elif len(rows) > OUTNUMBERED * len(hosts[top]):
            anchored[top] = rows
        else:
            plots += _extend(survey, land, rows, hosts[top])
    seeds = {top: set(blocks_at(survey.points[hosts[top]]).tolist()) for top in anchored}
    claimed = land.claim({top: len(rows) for top, rows in anchored.items()}, seeds)
    plots += [_plot(survey, anchored[top], cells) for top, cells in claimed.items()]
    if new:
        plots += _found(survey, land, new, unsorted)
    if plots:
        arrange(survey, plots)


def _extend(survey: Survey, land: Land, newcomers: Ints, hosts: Ints) -> list[Plot]:
    """Newcomers go into their subgroup, else elsewhere in their top group, else onto new land."""
    top, kin = int(survey.tops[hosts[0]]), dict(split_by(survey.leaves, hosts))
    homeless = [newcomers[:0]]
    landless: list[Ints] = []
    for leaf, rows in split_by(survey.leaves, newcomers):
        if leaf in kin:
            homeless.append(settle(survey, land, rows, kin[leaf]))
        else:
            (homeless if len(rows) <= FEW else landless).append(rows)
    plots = []
    for rows in [*landless, settle(survey, land, np.concatenate(homeless), hosts)]:
        if len(rows):
            closest = hosts[[(survey.vectors[hosts] @ survey.direction(rows)).argmax()]]
            seeds = blocks_at(survey.points[closest]).tolist()
            plots.append(_plot(survey, rows, land.claim({top: len(rows)}, {top: seeds})[top]))
    return plots


def _found(survey: Survey, land: Land, new: dict[int, Ints], unsorted: int) -> list[Plot]:
    """A new region for each of these top groups."""
    members = dict(split_by(survey.tops, np.arange(len(survey.tops))))
    largest_first = sorted(members, key=lambda top: -len(members[top]))
    waiting = [top for top in largest_first if top in new]
    landmarks = [top for top in largest_first if top not in new][:MOST_COMPARED]
    tops = np.sort(waiting[:MOST_COMPARED] + landmarks)
    similarity = closest_topics(survey, [members[top] for top in tops.tolist()])
    # So that the unsorted come last, and on the rim.
    similarity[tops == unsorted] = similarity[:, tops == unsorted] = -1
    sizes, centres = np.bincount(survey.tops)[tops], means(survey.points, survey.tops)[tops]
    is_placed = np.isin(tops, landmarks)

    def found(top: int, site: complex, inward: complex) -> Plot:
        return _plot(survey, new[top], land.claim({top: len(new[top])}, {top: [site]}, inward)[top])

    plots = []
    for place in founding_order(np.flatnonzero(~is_placed).tolist(), sizes, similarity):
        top, pulls = int(tops[place]), similarity[place, is_placed]
        plots.append(found(top, *choose_site(land, len(new[top]), centres[is_placed], pulls)))
        centres[place], is_placed[place] = plots[-1].places.mean(), True
    if rest := waiting[MOST_COMPARED:]:
        sites = ring_sites(land, [len(new[top]) for top in rest])
        plots += [found(top, site, 0) for top, site in zip(rest, sites, strict=True)]
    return plots


def _plot(survey: Survey, rows: Ints, cells: Points) -> Plot:
    """Until they are arranged, the rows stand in the middle of their new land."""
    places = cell_centres(cells)
    survey.points[rows] = places.mean()
    return Plot(rows, places)
