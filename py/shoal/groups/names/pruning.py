"""Which new names make no good group in a tree."""

from collections.abc import Iterator

import numpy as np

from shoal.groups.hierarchy import SMALLEST
from shoal.groups.names.nesting import NEARLY_ALL
from shoal.groups.names.paths import NONE
from shoal.groups.names.roster import Roster
from shoal.numerics.arrays import Flags, Floats, Ints

MOST_OF_IT = 0.5  # of a name's items must be free to go to it
SCREEN, LONGEST = 20, 24  # groups side by side: past these they are gathered, and then dropped
ALL_BUT_A_FEW = 0.92  # in place of NEARLY_ALL at the top, where the rest would be left unsorted


class Pruner:
    def __init__(self, roster: Roster, smallest: int) -> None:
        self._roster = roster
        # In all but a small library, a few titles can share any words.
        self.least = smallest + (roster.is_phrase & (smallest >= SMALLEST))

    def unwanted(self, is_kept: Flags, parents: Ints, sizes: Ints, free_shares: Floats) -> Flags:
        """The next to drop. The worst go first, since their items may save the others."""
        faults = self._faults(is_kept & (sizes > 0), parents, sizes, free_shares)
        found = (fault & is_kept & self._roster.is_new for fault in faults)
        return next((each for each in found if each.any()), np.zeros(len(sizes), bool))

    def _faults(
        self, is_used: Flags, parents: Ints, sizes: Ints, free_shares: Floats
    ) -> Iterator[Flags]:
        roster = self._roster
        is_taken = (free_shares < MOST_OF_IT) & roster.is_new
        is_held_up = np.append(is_taken, False)[parents]  # it may do under another parent
        widths = np.bincount(parents[is_used] + 1, minlength=len(parents) + 1)
        is_needless = roster.only_gathers & (widths[parents + 1] + widths[1:] <= SCREEN)
        yield (is_taken | (2 * sizes < self.least)) & ~is_held_up | is_needless
        yield sizes < self.least

        largest = np.zeros(len(parents) + 1, np.intp)
        np.maximum.at(largest, parents + 1, sizes * is_used)
        is_repeat = largest[1:] > np.where(parents == NONE, ALL_BUT_A_FEW, NEARLY_ALL) * sizes
        yield is_repeat & (sizes - largest[1:] < 2 * self.least)

        order, ranks = np.lexsort((-sizes, parents)), np.empty(len(parents), np.intp)
        ranks[order] = np.arange(len(order)) - np.searchsorted(parents[order], parents[order])
        yield (ranks >= LONGEST) & (parents != NONE)
