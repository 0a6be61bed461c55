"""Gathers sibling groups under headings, so that no level is longer than a screen."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import count

import numpy as np

from shoal.groups.names.headings import Headings
from shoal.groups.names.namer import Namer, Offer
from shoal.groups.names.nodes import GroupNode
from shoal.numerics.arrays import Floats

FEW = 10  # so many top groups need no areas
# New groups are gathered until a level is this long. Settled ones move only if it passes a screen.
ROOMY, SCREEN = 14, 16
WHOLE = 0.8  # a heading that would gather this share of the items is the subject of them all
UNDER = 0.45  # the share of a group that a heading must be true of, to gather it
NEAREST_AREA = 0.25  # the share that is enough for its likeliest area, if none has that
ONE_GROUP = 0.75  # a heading with more of its items in one group would only hide that group
BURIED = 0.1  # a group with more of its parent's items is not put a level down to save room


def everyday_areas(
    headings: Headings, offers: Sequence[Offer], total: float, barred: Collection[int] = ()
) -> dict[int, list[int]]:
    """For each everyday area, the places of its groups. `total` counts the parent's items."""
    areas = [n for n, heading in enumerate(headings.all) if heading.is_area and n not in barred]
    found = defaultdict(list)
    for place, offer in enumerate(offers):
        shares = offer.shares[areas]
        if shares.max() >= NEAREST_AREA:  # of areas within each other, the innermost comes last
            is_in = shares >= min(UNDER, WHOLE * shares.max())
            found[areas[np.flatnonzero(is_in)[-1]]].append(place)
    return {
        area: places
        for area, places in found.items()
        if sum(offers[n].size for n in places) < WHOLE * total
    }


class Gatherer:
    """Shortens the list of one node's parts. `above` are the names over them."""

    def __init__(self, namer: Namer, node: GroupNode, above: Sequence[str]) -> None:
        self._namer, self._headings, self._node, self._above = namer, namer.headings, node, above
        self._moves_settled = False

    def shorten(self) -> None:
        for self._moves_settled, few, many in ((False, FEW, ROOMY), (True, SCREEN, SCREEN)):
            if not self._above and self._length() > few:
                self._into_areas()
            if self._length() > many:
                self._under_headings()
        for number in count(1):
            if self._length() <= SCREEN or not self._set_aside(number):
                break

    def _length(self) -> int:
        return sum(not part.is_fixed for part in self._node.parts)

    def _into_areas(self) -> None:
        parts = self._node.movable(self._moves_settled)
        offers, total = [offer for _, offer in parts], self._namer.size(self._node.rows)
        for area, places in everyday_areas(self._headings, offers, total).items():
            self._gather([parts[n][0] for n in places], area)

    def _under_headings(self) -> None:
        """Each time the narrowest of the headings that gather most groups."""
        barred = list(self._headings.at_or_above(self._above))
        total = self._namer.size(self._node.rows)
        while self._length() > ROOMY:
            movable = self._node.movable(self._moves_settled)
            parts = [(part, offer) for part, offer in movable if offer.size < BURIED * total]
            if not parts:
                return
            shares: Floats = np.array([offer.shares for _, offer in parts])
            shares[:, barred] = 0
            counts = (shares >= UNDER).sum(axis=0)
            heading = int(np.argsort(counts, kind="stable")[-1])
            if not counts[heading]:
                return
            under = [part for part, offer in parts if offer.shares[heading] >= UNDER]
            if sum(self._namer.size(part.rows) for part in under) < WHOLE * total:
                self._gather(under, heading)
            barred.append(heading)

    def _gather(self, parts: list[GroupNode], heading: int) -> None:
        """Inside the sibling that has the heading's name, or else inside a new group."""
        named = (part for part in self._node.parts if self._headings.find(part.name) == heading)
        if holder := next(named, None):
            if others := [part for part in parts if part is not holder]:
                self._node.nest(others, holder)
                holder.is_area |= self._gathers_topics() and not holder.is_fixed
            return
        sizes = [self._namer.size(part.rows) for part in parts]
        if parts and max(sizes) <= ONE_GROUP * sum(sizes):
            rows = np.concatenate([part.rows for part in parts])
            if name := self._namer.heading_name(heading, rows):
                self._add(parts, name)

    def _set_aside(self, number: int) -> bool:
        """What no heading gathers: the smallest groups go under "More topics"."""
        movable = [(p, offer) for p, offer in self._node.movable(True) if not p.is_area]
        movable.sort(key=lambda pair: pair[1].size)
        if len(movable) < 2:
            return False
        name = self._namer.language_of(self._node.rows).more + f" {number}" * (number > 1)
        holder = next((part for part in self._node.parts if part.name == name), None)
        room = ROOMY - (len(holder.parts) if holder else 0)
        wanted = max(0, min(room, self._length() - SCREEN + 2))
        parts = [part for part, _ in movable if part is not holder][:wanted]
        if holder:
            self._node.nest(parts, holder)
        elif name not in self._above:
            self._add(parts, name)
        return True

    def _add(self, parts: list[GroupNode], name: str) -> None:
        holder = GroupNode("", name, np.arange(0), is_area=self._gathers_topics())
        self._node.nest(parts, holder)
        offers = [part.offer for part in parts if part.offer]
        size = sum(offer.size for offer in offers)
        shares = np.sum([offer.shares * offer.size for offer in offers], axis=0) / size
        holder.offer = Offer([], shares, size, self._namer.language_of(holder.rows))

    def _gathers_topics(self) -> bool:
        return not self._above or self._node.is_area
