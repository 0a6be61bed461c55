"""Which names are one topic, and which lies under which."""

from itertools import pairwise

import numpy as np

from shoal.groups.names.holding import HELD
from shoal.groups.names.paths import NONE
from shoal.groups.names.roster import Roster
from shoal.numerics.arrays import Flags, Floats, Ints
from shoal.numerics.sparse import Sparse

SAME_THING = 0.55  # the share of each other's items from which two names are one topic
OVER_A_PHRASE = 0.7  # the mean claim that a parent needs on a phrase's items
NEARLY_ALL = 0.85  # a part with more of its parent is the parent over again
LEVELS = 4


class Nesting:
    """A heading lies only under a standing group, or one that the tree of headings has over it.

    Links on Vue read much like those on React, so their claims would make one a kind of the other.
    """

    def __init__(self, roster: Roster, claims: Sparse) -> None:
        self._names, self._is_phrase = roster.names, roster.is_phrase
        self._lines = roster.lines
        self._standing = standing = roster.standing.parents
        held, lines = claims.where(claims.data > HELD), roster.lines
        self.sizes = held.column_lengths
        self._holders = held.with_data(np.ones(len(held.data))).T
        order = np.lexsort((lines.lengths, -self.sizes))
        self._order: list[int] = order.tolist()
        covering = self._covering(claims)
        child, parent = covering.rows, covering.indices
        is_over = (self._is_phrase[child] | (parent < len(standing))) & ~roster.only_gathers[parent]
        over = Sparse.joined([lines, covering.where(is_over & (lines.at(parent, child) == 0))])
        # Each parent comes before its child in the order, so none is its own ancestor.
        ranks = np.argsort(order)
        over = over.where((ranks[over.indices] < ranks[over.rows]) | (over.indices < len(standing)))
        parents = over.indices[np.lexsort((-ranks[over.indices], over.rows))].tolist()
        self._choices = [parents[start:end] for start, end in pairwise(over.indptr.tolist())]

    def repeats(self, merits: Floats, is_kept: Flags) -> Flags:
        """The new names that hold much the same as a better one.

        Two new headings are never one topic, and one that has new ones under it stays.
        """
        both, is_phrase = self._holders.times(self._holders.T), self._is_phrase
        is_new = np.arange(len(merits)) >= len(self._standing)
        rank = np.where(is_new, merits, np.inf)
        better, worse = both.rows, both.indices
        is_same = both.data > SAME_THING * np.maximum(self.sizes[better], self.sizes[worse])
        is_same &= is_phrase[better] | is_phrase[worse] | ~is_new[better]
        is_same &= is_kept[better] & (better != worse)
        pairs = both.where(is_same & (rank[better] >= rank[worse]) & is_new[worse])
        is_repeat = np.zeros(len(merits), bool)
        for n in np.argsort(-rank[pairs.rows], kind="stable").tolist():
            is_repeat[pairs.indices[n]] |= not is_repeat[pairs.rows[n]]
        is_repeat &= self._lines[np.flatnonzero(is_kept & is_new)].column_lengths == 1
        return is_repeat

    def parents(self, can_be_parent: Flags) -> Ints:
        """For each name the smallest one that is true of its items, and has room below it."""
        parents = [*self._standing.tolist(), *[NONE] * (len(self._names) - len(self._standing))]
        is_possible = can_be_parent.tolist()

        def level(name: int) -> int:
            return 0 if name == NONE else 1 + level(parents[name])

        for name in self._order:
            if name >= len(self._standing):
                choices = (p for p in self._choices[name] if is_possible[p] and level(p) < LEVELS)
                parents[name] = next(choices, NONE)
        return np.array(parents, np.intp)

    def _covering(self, claims: Sparse) -> Sparse:
        """Names by the larger names that are true of their items, and say less than they do."""
        shared = self._holders.times(claims.with_data(np.minimum(claims.data, 1)))
        sizes, names = self.sizes[shared.rows], self._names
        is_larger = sizes < NEARLY_ALL * self.sizes[shared.indices]
        over = shared.where((shared.data > OVER_A_PHRASE * sizes) & is_larger)
        pairs = zip(over.rows.tolist(), over.indices.tolist(), strict=True)
        return over.where(np.array([not names[a].stems < names[b].stems for a, b in pairs], bool))
