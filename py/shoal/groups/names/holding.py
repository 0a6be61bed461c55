"""Clusters choose names, and each name then holds the items that it is true of."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from shoal.groups.hierarchy import Clusters
from shoal.groups.names.headings import NO_HEADING, Headings
from shoal.groups.names.name import Name
from shoal.numerics.arrays import Flags, Floats, Ints
from shoal.numerics.sparse import Sparse

CELL_SHARE = 0.35  # of an item's chance is the mean of those that were clustered with it
FAINT = 0.2  # a smaller chance is dropped
NOMINATED = 0.4  # the mean chance that a name needs over a cluster, to be chosen by it
WORTH = 0.5  # the power with which a name's worth counts beside its F1
LEAST_MERIT = 0.35  # of a phrase. A heading may be far broader than the cluster that chooses it
BENEFIT = 0.25  # of the doubt: what an item's chance gains for the names that its clusters chose


class Holdings(NamedTuple):
    """Both matrices are of places by names."""

    chances: Sparse
    claims: Sparse  # the chances, with the benefit of the doubt
    merits: Floats  # for each name, how well it suits the cluster that chose it, or 0


def ancestry(headings: Headings, names: Sequence[Name]) -> Sparse:
    """Names by names: each itself, and those above it in the tree of headings."""
    columns = {name.heading: column for column, name in reversed(list(enumerate(names)))}
    above = (headings.lines[n.heading][:-1] if n.heading != NO_HEADING else () for n in names)
    lines = ([own, *(columns[h] for h in line if h in columns)] for own, line in enumerate(above))
    return Sparse.of_sets([np.array(sorted(line)) for line in lines], len(names))


def holdings(
    estimates: Sparse, clusters: Clusters, worths: Floats, is_phrase: Flags, lines: Sparse
) -> Holdings:
    """`lines` is the names' ancestry. A name that is worth 0 is chosen by no cluster."""
    chances = _with_cells(estimates, clusters.cells)
    members = Sparse.of_sets(clusters.sets, len(clusters.cells))
    means = members.times(chances)
    chances = chances.where(chances.data > FAINT).times(lines, np.maximum)
    sizes, totals = members.lengths[means.rows], np.bincount(chances.indices, chances.data, len(worths))
    f1 = 2 * means.data / (sizes + np.maximum(totals[means.indices], means.data))
    merits = f1 * worths[means.indices] ** WORTH * (means.data >= NOMINATED * sizes)
    chosen = means.with_data(merits).where(merits > LEAST_MERIT * is_phrase[means.indices]).largest(1)

    best = np.zeros(len(worths), np.float32)
    np.maximum.at(best, chosen.indices, chosen.data)
    benefit = chosen.with_data(np.full(len(chosen.data), BENEFIT)).times(lines)
    claims = Sparse.joined([chances, members.T.times(benefit, np.maximum)])
    return Holdings(chances, claims, best)


def _with_cells(estimates: Sparse, cells: Ints) -> Sparse:
    shape = int(cells.max(initial=0)) + 1, estimates.shape[1]
    shares = CELL_SHARE * estimates.data / np.bincount(cells)[cells[estimates.rows]]
    means = Sparse.from_entries(shares, cells[estimates.rows], estimates.indices, shape)
    own = estimates.with_data((1 - CELL_SHARE) * estimates.data)
    return Sparse.joined([own, means.where(means.data > CELL_SHARE * FAINT)[cells]])
