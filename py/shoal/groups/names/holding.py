"""Clusters choose names, and each name then has a claim on the items that it is true of."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from shoal.groups.hierarchy import Clusters
from shoal.groups.names.name import Name
from shoal.groups.names.paths import inside, paths_of
from shoal.groups.names.roster import Roster, Seats
from shoal.groups.names.truth import TRUE, Truth
from shoal.numerics.arrays import Flags, Floats, Ints
from shoal.numerics.sparse import Sparse

CELL_SHARE = 0.25  # of an item's chance is the mean of those that were clustered with it
FAINT = 0.2  # a smaller chance is dropped
CHOSEN = 0.35  # the mean chance that a name needs over a cluster, to be chosen by it
WORTH = 0.3  # the power with which a name's worth counts beside its F1
LEAST_MERIT = 0.2  # of a phrase. A heading may be far broader than the cluster that chooses it
# Of the doubt: what an item's chance gains for a name that its cluster chose, if all its neighbours
# are in such clusters too. At a cluster's edge it gains next to nothing.
BENEFIT = 0.7
HELD = 0.6  # the claim from which a name holds an item


class Holdings(NamedTuple):
    """Both matrices are of places by names."""

    chances: Sparse
    claims: Sparse  # the chances, with the benefit of the doubt
    merits: Floats  # for each name, how well it suits the cluster that chose it, or 0

    def is_sure(self, groups: Ints) -> Flags:
        return self.chances.at(np.arange(len(groups)), groups) > TRUE


def holdings(
    truth: Truth,
    roster: Roster,
    clusters: Clusters,
    worths: Mapping[Name, float],
    seats: Seats,
    smallest: int,
) -> Holdings:
    """Of the standing names and the chosen ones. A standing group claims all that is in it."""
    own = _with_cells(truth.likely(roster.names), clusters.cells)
    chances = own.where(own.data > FAINT).times(roster.lines, np.maximum)
    members = Sparse.of_sets(clusters.sets, len(clusters.cells))
    chosen = _choices(members, own, chances, roster, worths)
    merits = np.zeros(len(roster.names), np.float32)
    np.maximum.at(merits, chosen.indices, chosen.data)

    is_kept = ~roster.is_new | (roster.lines[np.flatnonzero(merits)].column_lengths > 0)
    is_kept |= _needed(chances, is_kept & ~roster.only_gathers, smallest) & ~roster.is_phrase
    chances = chances.where(is_kept[chances.indices])
    lines = chosen.with_data(np.sign(chosen.data)).times(roster.lines, np.maximum)
    is_in = members.T.times(lines, np.maximum)  # a cluster that chose the name, or one under it
    nearby = truth.among_themselves().times(is_in).at(is_in.rows, is_in.indices)
    claims = _claims(chances, is_in.with_data(nearby))
    there = inside(seats.homes, paths_of(roster.standing.parents), len(merits))
    return Holdings(chances, Sparse.joined([claims, there], np.maximum), merits)


def later_holdings(truth: Truth, roster: Roster, nearby: Sparse) -> Holdings:
    """`nearby` has the share of each place's neighbours that is in each standing group.

    They give the benefit of the doubt, as a cluster would.
    """
    count = len(roster.names)
    own = truth.likely(roster.names)
    chances = own.where(own.data > FAINT).times(roster.lines, np.maximum)
    nearby = nearby.times(inside(np.arange(count), paths_of(roster.standing.parents), count))
    return Holdings(chances, _claims(chances, nearby), np.zeros(count))


def _claims(chances: Sparse, nearby: Sparse) -> Sparse:
    benefits = BENEFIT * nearby.at(chances.rows, chances.indices) ** 2
    return chances.with_data(chances.data + benefits)


def _choices(
    members: Sparse, own: Sparse, chances: Sparse, roster: Roster, worths: Mapping[Name, float]
) -> Sparse:
    """Clusters by names: the one whose items are most nearly each cluster's, with that merit."""
    worth = np.array([worths.get(name, 1) for name in roster.names]) * ~roster.only_gathers
    shared = members.times(own)
    sizes, totals = (
        members.lengths[shared.rows],
        np.bincount(chances.indices, chances.data, len(worth)),
    )
    f1 = 2 * shared.data / (sizes + np.maximum(totals[roster.groups[shared.indices]], shared.data))
    merits = f1 * worth[shared.indices] ** WORTH * (shared.data >= CHOSEN * sizes)
    is_enough = merits > LEAST_MERIT * roster.is_phrase[shared.indices]
    return shared.with_data(merits).where(is_enough).largest(1)


def _needed(chances: Sparse, is_kept: Flags, smallest: int) -> Flags:
    """The names that are true of enough of the items that no kept one is true of."""
    true = chances.where(chances.data > TRUE)
    is_held = np.bincount(true.rows, is_kept[true.indices], true.shape[0]) > 0
    return true.where(~is_held[true.rows]).column_lengths >= smallest


def _with_cells(estimates: Sparse, cells: Ints) -> Sparse:
    shape = int(cells.max(initial=0)) + 1, estimates.shape[1]
    shares = CELL_SHARE * estimates.data / np.bincount(cells)[cells[estimates.rows]]
    means = Sparse.from_entries(shares, cells[estimates.rows], estimates.indices, shape)
    own = estimates.with_data((1 - CELL_SHARE) * estimates.data)
    return Sparse.joined([own, means.where(means.data > CELL_SHARE * FAINT)[cells]])
