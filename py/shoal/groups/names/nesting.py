"""Which names make a tree, and which lies under which."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from shoal.groups.names.headings import NO_HEADING, Headings
from shoal.groups.names.name import Name
from shoal.groups.names.placing import HELD, NONE
from shoal.numerics.arrays import Flags, Floats, Ints
from shoal.numerics.sparse import Sparse

SAME_THING = 0.55  # the share of each other's items from which two names are one topic
# The mean claim that a parent needs on a phrase's items, and on those of a heading that the tree
# of headings has elsewhere.
OVER_A_PHRASE, OVER_A_HEADING = 0.6, 0.8
NEARLY_ALL = 0.85  # a part with more of its parent is the parent over again
LEVELS = 4


class Nesting:
    """The first names are those of groups that stand, and keep their parents."""

    def __init__(
        self, headings: Headings, names: Sequence[Name], claims: Sparse, standing: Ints
    ) -> None:
        self._headings, self._names, self._standing = headings, names, standing
        held = claims.where(claims.data > HELD)
        self.sizes = held.column_lengths
        self._holders = held.with_data(np.ones(len(held.data))).T
        shared = self._holders.times(claims.with_data(np.minimum(claims.data, 1)))
        self._cover = shared.with_data(shared.data / self.sizes[shared.rows])  # of a row's items
        depths = [len(headings.lines[n.heading]) * (n.heading != NO_HEADING) for n in names]
        self._order: list[int] = np.lexsort((depths, -self.sizes)).tolist()
        self._choices = self._possible_parents()

    def repeats(self, merits: Floats, is_kept: Flags) -> Flags:
        """The new names that hold much the same as a better one. Two headings never do."""
        both = self._holders.times(self._holders.T)
        larger = np.maximum(self.sizes[both.rows], self.sizes[both.indices])
        pairs = both.where((both.data > SAME_THING * larger) & (both.rows != both.indices))
        rank = merits + (np.arange(len(merits)) < len(self._standing)) * 2
        is_repeat, names = np.zeros(len(merits), bool), self._names
        for n in np.argsort(-rank[pairs.rows], kind="stable").tolist():
            better, worse = pairs.rows.item(n), pairs.indices.item(n)
            if is_kept[better] and not is_repeat[better] and worse >= len(self._standing):
                has_phrase = NO_HEADING in (names[better].heading, names[worse].heading)
                is_repeat[worse] |= has_phrase and rank[worse] <= rank[better] and merits[worse] > 0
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

    def _possible_parents(self) -> list[list[int]]:
        """Smallest first. Each comes before its child in the order, so none is its own ancestor."""
        ranks = np.argsort(self._order)
        cover = self._cover.where(self._cover.data > HELD)
        is_standing = cover.indices < len(self._standing)
        cover = cover.where((ranks[cover.indices] < ranks[cover.rows]) | is_standing)
        order = np.lexsort((-ranks[cover.indices], cover.rows))
        pairs = list(zip(cover.indices[order].tolist(), cover.data[order].tolist(), strict=True))
        return [
            [parent for parent, share in pairs[start:end] if self._is_over(parent, child, share)]
            for child, (start, end) in enumerate(pairwise(cover.indptr.tolist()))
        ]

    def _is_over(self, parent: int, child: int, share: float) -> bool:
        over, under, lines = self._names[parent], self._names[child], self._headings.lines
        if under.heading != NO_HEADING and over.heading in lines[under.heading]:
            return True
        if self.sizes[child] >= NEARLY_ALL * self.sizes[parent] or under.stems < over.stems:
            return False
        if under.heading == NO_HEADING:
            return share > OVER_A_PHRASE
        if over.heading == NO_HEADING or under.heading in lines[over.heading]:
            return False
        # Links on Vue read much like those on React, but one product is no kind of another.
        are_products = self._headings.needs_mention[[over.heading, under.heading]].all()
        return share > OVER_A_HEADING and not are_products
