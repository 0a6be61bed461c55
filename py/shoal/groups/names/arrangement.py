"""A tree of true names for some items, around the groups that stand."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from shoal.groups.hierarchy import Clusters
from shoal.groups.names.headings import NO_HEADING
from shoal.groups.names.holding import holdings, later_holdings
from shoal.groups.names.name import Name
from shoal.groups.names.namer import Namer
from shoal.groups.names.nesting import Nesting
from shoal.groups.names.paths import NONE, paths_of, sizes_of
from shoal.groups.names.placing import Placer
from shoal.groups.names.pruning import Pruner
from shoal.groups.names.roster import Roster, Seats, Standing
from shoal.groups.names.truth import Truth
from shoal.numerics.arrays import Flags, Ints
from shoal.numerics.sparse import Sparse

WHOLE = 0.8  # a name that holds this share of the items is their subject, and divides nothing


class Arrangement(NamedTuple):
    """The standing names come first. A new one that has no items is not needed."""

    names: Sequence[Name]
    parents: Ints
    groups: Ints  # for each place
    is_sure: Flags  # for each place


def arrange(
    namer: Namer,
    clusters: Clusters,
    standing: Standing,
    seats: Seats,
    smallest: int,
    above: Collection[Name] = (),
    beside: Collection[Name] = (),
) -> Arrangement:
    """A new group has at least `smallest` items. It lies under and beside those other names."""
    truth = namer.truth
    worths = namer.suggested(namer.members(clusters.sets))
    taken = truth.glossary.at_or_above(above).union(standing.names, beside)
    if any(name.heading != NO_HEADING for name in above):  # so "Technology" is no part of a topic
        taken.update(truth.glossary.tops())
    roster = Roster(truth.glossary.headings, standing, [n for n in worths if n not in taken])
    held = holdings(truth, roster, clusters, worths, seats, smallest)
    nesting, pruner = Nesting(roster, held.claims), Pruner(roster, smallest)
    placer = Placer(truth, roster, held, nesting.sizes, seats, len(seats.homes))

    is_kept = ~roster.is_new | (nesting.sizes >= pruner.least)
    is_whole = roster.is_new & (nesting.sizes > WHOLE * len(seats.homes))
    # The items that only their common subject is true of go to it, beside the other groups.
    is_kept &= ~is_whole | (not above) & (~roster.is_phrase | (is_whole >= is_kept).all())
    is_kept &= ~nesting.repeats(held.merits, is_kept & ~is_whole)
    while True:
        parents = nesting.parents(is_kept & ~is_whole & ~roster.is_closed)
        paths = paths_of(parents)
        groups, free = placer.place(paths, is_kept)
        sizes, free_shares = sizes_of(groups, paths), free / np.maximum(nesting.sizes, 1)
        unwanted = pruner.unwanted(is_kept, parents, sizes, free_shares)
        if not unwanted.any():
            return Arrangement(roster.names, parents, groups, held.is_sure(groups))
        is_kept &= ~unwanted


def place_later(truth: Truth, standing: Standing, homes: Ints, company: Sparse) -> Arrangement:
    """For a few items, whose neighbours are in `company`. `homes` is for the whole library."""
    roster, paths = Roster(truth.glossary.headings, standing, ()), paths_of(standing.parents)
    held = later_holdings(truth, roster, company.merge_columns(homes, len(roster.names)))
    seats = Seats.free(company.shape[0])
    placer = Placer(truth, roster, held, sizes_of(homes, paths), seats, len(homes))
    groups, _ = placer.place(paths, ~roster.is_new)
    return Arrangement(roster.names, standing.parents, groups, held.is_sure(groups))


def areas(arrangement: Arrangement, topics: Ints) -> Flags:
    """The names that only gather: for most of their items, one further down is more their topic."""
    paths = paths_of(arrangement.parents)
    lines, sizes = paths[arrangement.groups], sizes_of(arrangement.groups, paths)
    rows, levels = np.nonzero(lines != NONE)
    names, own, topic_sizes = lines[rows, levels], topics[rows], np.bincount(topics)
    shared = Sparse.from_entries(np.ones(len(rows)), own, names, (len(topic_sizes), len(sizes)))
    f1 = np.zeros(lines.shape)
    f1[rows, levels] = 2 * shared.at(own, names) / (topic_sizes[own] + sizes[names])
    return np.bincount(names, levels > f1.argmax(axis=1)[rows], len(sizes)) > sizes / 2
