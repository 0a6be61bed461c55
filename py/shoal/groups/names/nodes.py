"""A tree of groups while it is being named, in which groups may still move or dissolve."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from shoal.groups.names.namer import Offer
from shoal.numerics.arrays import Ints

NEARLY_ALL = 0.9  # a part with more of its parent is the parent over again


@dataclass(eq=False)
class GroupNode:
    id: str  # empty for the root, and for a parent that naming adds
    name: str  # empty until it is named
    rows: Ints  # with those of the groups inside it
    offer: Offer | None = None  # None if it has no items, or was not read
    is_new: bool = True  # a settled group never dissolves, and moves only if a level overflows
    is_fixed: bool = False  # the person's own, which never moves
    is_area: bool = False
    has_grown: bool = False  # so much since Shoal named it that the name must be judged again
    parts: list["GroupNode"] = field(default_factory=list)
    absorbed: list[str] = field(default_factory=list)  # groups whose own items are now its

    def walk(self) -> Iterator["GroupNode"]:
        """Every group inside it, parents first."""
        for part in self.parts:
            yield part
            yield from part.walk()

    def movable(self, settled_too: bool = False) -> list[tuple["GroupNode", Offer]]:
        """The new parts, or all but the person's own, that have been read."""
        free = (part for part in self.parts if not part.is_fixed and (part.is_new or settled_too))
        return [(part, part.offer) for part in free if part.offer]

    def dissolve(self, part: "GroupNode") -> None:
        """The part's own parts take its place, and its own items lie directly in this group."""
        self.parts.remove(part)
        self.parts += part.parts
        self.absorbed += [part.id, *part.absorbed]

    def nest(self, parts: Sequence["GroupNode"], holder: "GroupNode") -> None:
        """Put some of its parts inside another, which may be a new one."""
        self.parts = [part for part in self.parts if part not in parts and part is not holder]
        self.parts.append(holder)
        holder.parts += parts
        holder.rows = np.concatenate([holder.rows, *(part.rows for part in parts)])
