"""An item goes as deep in a tree as the names are true of it."""

import numpy as np

from shoal.groups.names.holding import HELD, Holdings
from shoal.groups.names.paths import NONE
from shoal.groups.names.roster import Roster, Seats
from shoal.groups.names.truth import TRUE, Truth
from shoal.numerics.arrays import Flags, Ints

ON_THE_WAY = 0.3  # the claim that each name above an item's group needs
BROAD_CHANCE = 0.45  # that an item needs to lie directly in a broad heading, with no benefit
APTNESS = 0.5  # the power with which a heading's share counts, since many are true of an item
USUAL_SHARE, LEAST_SHARE = 0.6, 0.05  # in its place for a phrase or a product, and at the least
TIE = 0.001  # too little to count against another branch


class Placer:
    """A claim has more appeal if its name is rare, or is the heading that the item is about."""

    def __init__(
        self, truth: Truth, roster: Roster, held: Holdings, sizes: Ints, seats: Seats, total: int
    ) -> None:
        """`sizes` counts each name's items, of so many in all."""
        self._claims, self._seats = held.claims, seats
        true = held.claims.where(
            held.claims.data > np.where(roster.is_broad, TRUE, HELD)[held.claims.indices]
        )
        places, names = true.rows, true.indices
        chances, about = (
            held.chances.at(places, names),
            truth.subjects.at(places, roster.numbers[names]),
        )
        shares = np.where(roster.is_general[names], np.maximum(about, LEAST_SHARE), USUAL_SHARE)
        appeals = true.data * np.log(2 * total / np.maximum(sizes[names], 1)) * shares**APTNESS
        self._appeals, self._is_sure = true.with_data(appeals), chances > HELD
        self._can_stay = ~roster.only_gathers[names] & (
            ~roster.is_broad[names] | (chances > BROAD_CHANCE)
        )
        # A later heading stands beside the groups that it would be over, and spares their items.
        spared = true.where(self._is_sure & ~roster.is_new[names]).times(roster.lines)
        self._can_stay &= np.where(
            roster.is_new[names], spared.at(places, names) == 0, seats.homes[places] == NONE
        )

    def place(self, paths: Ints, is_kept: Flags) -> tuple[Ints, Ints]:
        """Each place's group, and for each name how many of its items were free to go to it."""
        every = self._appeals
        lines, homes = paths[every.indices], self._seats.homes[every.rows, None]
        is_free = (lines == homes).any(axis=1) & ~self._seats.is_fixed[every.rows]
        is_past_home = np.logical_or.accumulate(lines == homes, axis=1)
        can_go = is_free & self._can_stay & is_kept[every.indices]
        for level in range(1, lines.shape[1] - 1):
            asked = np.flatnonzero(can_go & ~is_past_home[:, level])
            can_go[asked] = self._claims.at(every.rows[asked], lines[asked, level]) > ON_THE_WAY

        # A sure claim beats those of all the names above it.
        own, sure = every.where(can_go), np.flatnonzero(self._is_sure[can_go])
        best, lines = own.data.copy(), paths[own.indices[sure]]
        for level in range(1, lines.shape[1] - 1):
            above = own.at(own.rows[sure], lines[:, level])
            best[sure] = np.maximum(best[sure], above + TIE * (level + own.data[sure]))
        chosen, groups = own.with_data(best).largest(1), self._seats.homes.copy()
        groups[chosen.rows] = chosen.indices
        return groups, every.where(is_free).column_lengths
