"""Names a tree from the top down, and changes its shape where the names call for it."""

from collections.abc import Sequence

from shoal.groups.names.areas import Gatherer
from shoal.groups.names.choice import distinct_names, free_names, is_fair, telling
from shoal.groups.names.headings import NO_HEADING
from shoal.groups.names.namer import Namer, Option
from shoal.groups.names.nodes import NEARLY_ALL, GroupNode
from shoal.groups.names.strays import take_strays
from shoal.model.folders import UNSORTED_NAME

DEEPEST, LARGE = 4, 120  # levels of new groups; one more below a group of so many items
# A group of so many items is worth keeping even under a name that has only this score,
# unless it is large, and has parts that can stand in its place.
SIZEABLE, PASSABLE = 12, 0.1
MOSTLY = 0.7  # of a group that one subgroup must hold, to take its place
RIVAL = 0.3  # a second choice needs this share of the score of the first
DEFERRED = 0.6  # of its score is left to a name that suits one of the group's parts better


def arrange(namer: Namer, root: GroupNode) -> None:
    """Give every group inside the root a name, or dissolve it."""
    for node in root.walk():
        _defer_to_parts(node)
    _Siblings(namer, root, ()).settle()


class _Siblings:
    """The parts of one node. `above` are the names over them, from the top down."""

    def __init__(self, namer: Namer, node: GroupNode, above: Sequence[str]) -> None:
        self._namer, self._node, self._above = namer, node, above
        self._is_telling = telling(namer, above)

    def settle(self) -> None:
        namer, node, above = self._namer, self._node, self._above
        self._rename_untrue()
        if node.is_new or any(part.is_new for part in node.parts):
            while self._dissolve_nameless() or self._free_strays():
                pass
            self._join_namesakes()
            Gatherer(namer, node, above).shorten()
            self._name()
        for part in node.parts:
            if part.parts:
                _Siblings(namer, part, (*above, part.name)).settle()

    def _unnamed(self) -> list[GroupNode]:
        return [part for part in self._node.parts if not (part.name or part.is_fixed)]

    def _best(self, part: GroupNode, *taken: str) -> Option | None:
        """The name that a part would get, if it has one that is good enough."""
        if not part.offer:
            return None
        size = part.offer.size
        is_dear = size >= SIZEABLE and (size <= LARGE or len(part.parts) < 2)
        is_telling = telling(self._namer, (*self._above, *taken)) if taken else self._is_telling
        options = filter(is_telling, part.offer.options)
        return next((o for o in options if o.is_true or (is_dear and o.score >= PASSABLE)), None)

    def _rename_untrue(self) -> None:
        for part in self._node.parts:
            if part.has_grown and part.offer and not is_fair(self._namer, part.offer, part.name):
                taken = [other.name for other in (*self._node.parts, *part.walk())]
                part.name = next(free_names(self._namer, part.offer, taken, self._above), part.name)

    def _dissolve_nameless(self) -> bool:
        """A group of which no name is true, beyond its parent's, is no group."""
        size, depth = self._namer.size(self._node.rows), len(self._above)
        is_too_deep = depth >= DEEPEST + (size > LARGE)
        most = NEARLY_ALL * size if depth else size
        nameless = [
            part
            for part in self._unnamed()
            if is_too_deep
            or not self._best(part)
            or self._namer.size(part.rows) > most
            or self._yields(part)
        ]
        for part in nameless:
            self._node.dissolve(part)
        return bool(nameless)

    def _yields(self, part: GroupNode) -> bool:
        """Whether most of a group is one subgroup, which its name suits better."""
        least = MOSTLY * self._namer.size(part.rows)
        owns = [self._best(inner) for inner, offer in part.movable() if offer.size >= least]
        best = self._best(part) if owns else None
        return any(
            best and own and own.stems == best.stems and own.score > best.score for own in owns
        )

    def _free_strays(self) -> bool:
        """A subgroup of which its group's name is untrue moves out, beside that group."""
        strays = {part: take_strays(part, self._best) for part in self._unnamed() if part.parts}
        if changed := [part for part in strays if strays[part]]:
            offers = self._namer.offers([part.rows for part in changed])
            for part, offer in zip(changed, offers, strict=True):
                self._node.parts += strays[part]
                part.offer = offer
                _defer_to_parts(part)
        return bool(changed)

    def _join_namesakes(self) -> None:
        """A group whose name goes to a sibling, and that has no other, goes inside the sibling."""
        namer, node = self._namer, self._node
        holders = {namer.stems_of(part.name): part for part in node.parts if part.name}
        wishes = [(best, part) for part in self._unnamed() if (best := self._best(part))]
        for best, part in sorted(wishes, key=lambda wish: -wish[0].score):
            if (holder := holders.setdefault(best.stems, part)) is part or not part.offer:
                continue
            other = self._best(part, namer.written(best, part.offer.language))
            if not (other and other.is_true and other.score > RIVAL * best.score):
                node.nest([part], holder)
                is_area = best.heading != NO_HEADING and namer.headings.all[best.heading].is_area
                holder.is_area |= is_area and holder.is_new and (node.is_area or not self._above)

    def _name(self) -> None:
        parts = self._node.parts
        unnamed = [(part, part.offer) for part in parts if part.offer and not part.name]
        taken = [part.name for part in parts if part.name] + [UNSORTED_NAME] * (not self._above)
        names = distinct_names(self._namer, [offer for _, offer in unnamed], taken, self._above)
        for (part, _), name in zip(unnamed, names, strict=True):
            part.name = name


def _defer_to_parts(node: GroupNode) -> None:
    """A name that suits one of its parts better is left to it, if another is nearly as good."""
    firsts = [offer.options[0] for _, offer in node.movable() if offer.options]

    def rank(option: Option) -> tuple[bool, float]:
        is_wanted = any(o.stems == option.stems and o.score > option.score for o in firsts)
        return not option.is_true, -option.score * (DEFERRED if is_wanted else 1)

    if node.offer and firsts:
        node.offer.options.sort(key=rank)
