"""A tree of true names for some items, around the groups that stand."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from shoal.groups.hierarchy import Clusters
from shoal.groups.names.headings import NO_HEADING
from shoal.groups.names.holding import Holdings, ancestry, holdings
from shoal.groups.names.name import Name
from shoal.groups.names.namer import Namer
from shoal.groups.names.nesting import NEARLY_ALL, Nesting
from shoal.groups.names.placing import NONE, Seats, Standing, inside, paths_of, place, reachable, sizes_of
from shoal.groups.names.truth import Truth
from shoal.numerics.arrays import Flags, Floats, Ints
from shoal.numerics.sparse import Sparse

WHOLE = 0.8  # a name that holds this share of the items is their subject, and divides nothing
MOST_OF_IT = 0.5  # of a new name's items must be free to go to it
SCREEN, LONGEST = 20, 24  # groups side by side: past these, they are gathered, and then dropped
BROAD, BROAD_CHANCE = 0.05, 0.5  # a name with this share of the items needs this, benefit or not
APTNESS = 0.25  # the power with which a heading's share counts, since many are true of an item
USUAL_SHARE, LEAST_SHARE = 0.6, 0.05  # in its place for a phrase or a product, and at the least
SURE = 0.5  # the chance under which a filing is doubtful
NEIGHBOURS_SHARE = 0.4  # of a later item's claim is the share of its neighbours in the group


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
) -> Arrangement:
    """`above` are the names over all the items. A new group has at least `smallest` of them."""
    headings, count = namer.evidence.glossary.headings, len(standing.names)
    worths = namer.suggested(namer.members(clusters.sets))
    taken = namer.truth.glossary.at_or_above(above).union(standing.names)
    names = [*standing.names, *(name for name in worths if name not in taken)]
    numbers = np.array([name.heading for name in names], np.intp)
    is_phrase, lines = numbers == NO_HEADING, ancestry(headings, names)
    only_gathers = headings.only_gathers[numbers] & ~is_phrase
    worth = np.array([worths.get(name, 1) for name in names], np.float32) * ~only_gathers
    held = holdings(namer.truth.likely(names), clusters, worth, is_phrase, lines)

    is_new = np.arange(len(names)) >= count
    is_kept = ~is_new | (lines[np.flatnonzero(held.merits)].column_lengths > 0)
    held = _of_groups(held, is_kept, standing, seats)
    nesting = Nesting(headings, names, held.claims, standing.parents)
    is_whole = is_new & (nesting.sizes > WHOLE * len(seats.homes))
    # The items that only their common subject is true of go to it, beside the others.
    is_kept &= ~is_whole | (~is_phrase & (not above)) | (is_whole.sum() == is_kept.sum() and not above)
    is_kept &= ~nesting.repeats(held.merits, is_kept & ~is_whole) & (~is_new | (nesting.sizes >= smallest))
    appeals = _appeals(namer.truth, names, held, nesting.sizes, len(seats.homes)) * ~only_gathers[held.claims.indices]
    appeals *= is_new[held.claims.indices] | (seats.homes[held.claims.rows] == NONE)
    is_open = ~is_whole & np.append(~standing.is_closed, np.ones(len(names) - count, bool))

    while True:
        parents = nesting.parents(is_kept & is_open)
        paths = paths_of(parents)
        groups = place(held.claims, appeals * is_kept[held.claims.indices], paths, seats)
        sizes = sizes_of(groups, paths)
        free = held.claims.where(reachable(held.claims, paths, seats)).column_lengths
        is_taken = (free < MOST_OF_IT * nesting.sizes) & (seats.homes != NONE).any()
        is_taken &= ~np.append(is_taken & is_new, False)[parents]  # its next parent may do
        unwanted = _unwanted(parents, sizes, is_kept, is_new, is_taken, only_gathers, smallest)
        if not unwanted.any():
            return Arrangement(names, parents, groups, _is_sure(held.chances, groups))
        is_kept &= ~unwanted


def place_later(truth: Truth, standing: Standing, homes: Ints, company: Sparse) -> Arrangement:
    """For a few items, whose neighbours are in `company`. `homes` is for the whole library."""
    names, seats, paths = standing.names, Seats.free(company.shape[0]), paths_of(standing.parents)
    nearby, sizes = company.merge_columns(homes, len(names)), sizes_of(homes, paths)
    nearby = nearby.times(inside(np.arange(len(names)), paths, len(names)))
    estimates = truth.likely(names).times(ancestry(truth.glossary.headings, names), np.maximum)
    chances = _merged(estimates, standing.groups)
    own = chances.with_data((1 - NEIGHBOURS_SHARE / 2) * chances.data)
    claims = Sparse.joined([own, nearby.with_data(NEIGHBOURS_SHARE * nearby.data)])
    appeals = _appeals(truth, names, Holdings(chances, claims, np.zeros(0)), sizes, len(homes))
    groups = place(claims, appeals, paths, seats)
    return Arrangement(names, standing.parents, groups, _is_sure(chances, groups))


def areas(arrangement: Arrangement, topics: Ints) -> Flags:
    """The names that only gather: for most of their items, one further down is more their topic."""
    paths = paths_of(arrangement.parents)
    lines, sizes = paths[arrangement.groups], sizes_of(arrangement.groups, paths)
    rows, levels = np.nonzero(lines != NONE)
    names, shape = lines[rows, levels], (int(topics.max(initial=0)) + 1, len(sizes))
    shared = Sparse.from_entries(np.ones(len(rows)), topics[rows], names, shape)
    f1 = np.zeros(lines.shape)
    f1[rows, levels] = shared.at(topics[rows], names) / (np.bincount(topics)[topics[rows]] + sizes[names])
    return np.bincount(names, levels > f1.argmax(axis=1)[rows], len(sizes)) > sizes / 2


def _of_groups(held: Holdings, is_kept: Flags, standing: Standing, seats: Seats) -> Holdings:
    """Only the kept names. A standing group holds what its names do, and all that is in it."""
    targets = np.where(is_kept, np.arange(len(is_kept)), NONE)
    targets[: len(standing.groups)] = standing.groups
    members = inside(seats.homes, paths_of(standing.parents), len(targets))
    claims = Sparse.joined([_merged(held.claims, targets), members], np.maximum)
    return Holdings(_merged(held.chances, targets), claims, held.merits)


def _merged(chances: Sparse, targets: Ints) -> Sparse:
    return chances.merge_columns(targets, chances.shape[1], np.maximum)


def _appeals(truth: Truth, names: Sequence[Name], held: Holdings, sizes: Ints, total: int) -> Floats:
    """For each claim: it counts more for a rarer name, and for a heading that the item is about."""
    claims, headings = held.claims, truth.glossary.headings
    numbers = np.array([name.heading for name in names], np.intp)[claims.indices]
    is_general = (numbers != NO_HEADING) & ~headings.needs_mention[numbers]
    shares = np.where(is_general, truth.subjects.at(claims.rows, numbers), USUAL_SHARE)
    own = np.maximum(sizes[claims.indices], 1)
    is_vague = (own > BROAD * total) & is_general
    is_vague &= held.chances.at(claims.rows, claims.indices) < BROAD_CHANCE
    appeals: Floats = claims.data * np.log(2 * total / own) * np.maximum(shares, LEAST_SHARE) ** APTNESS
    return appeals * ~is_vague


def _is_sure(chances: Sparse, groups: Ints) -> Flags:
    return chances.at(np.arange(len(groups)), groups) > SURE


def _unwanted(
    parents: Ints,
    sizes: Ints,
    is_kept: Flags,
    is_new: Flags,
    is_taken: Flags,
    only_gathers: Flags,
    smallest: int,
) -> Flags:
    """The next new names to drop. The worst go first, since their items may save the others."""
    is_child = is_kept & (sizes > 0)
    widths = np.bincount(parents[is_child] + 1, minlength=len(parents) + 1)
    largest = np.zeros(len(parents) + 1, np.intp)
    np.maximum.at(largest, parents + 1, sizes * is_child)
    order = np.lexsort((-sizes * is_child, parents))
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(order)) - np.searchsorted(parents[order], parents[order])
    reasons = (
        is_taken | (2 * sizes < smallest) | only_gathers & (widths[parents + 1] + widths[1:] <= SCREEN),
        sizes < smallest,
        (largest[1:] > NEARLY_ALL * sizes) & (sizes - largest[1:] < smallest),
        (ranks >= LONGEST) & (parents != NONE),
    )
    found = (reason & is_kept & is_new for reason in reasons)
    return next((each for each in found if each.any()), np.zeros(len(sizes), bool))
