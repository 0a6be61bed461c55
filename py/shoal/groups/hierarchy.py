"""A tree of topics and subtopics, chosen from the nodes of Ward's clustering."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from shoal.numerics.arrays import Floats, Ints, unit_rows
from shoal.numerics.ward import ward_linkage

SMALLEST = 5  # rows in a group, unless the whole library is tiny
SAME_TOPIC = 0.55  # the cosine of a node's two halves from which it is one topic
DETAIL_STEP = 1.6  # what a step of detail divides the size of the smallest group by
# People make about one folder for eight links, and fewer in a library of more than some thousands.
GROUPS_PER_ROW, FULLY_DIVIDED = 0.13, 2200
LEVELS, LARGE_TOPIC = 3, 400  # a topic and its subgroups; one more in a topic of so many rows
MOST_PARTS = 14  # of a group
LARGEST_SHARE = 0.8  # of its parent that a part may hold
NO_GAIN = 0.001  # cuts between equal points gain less


@dataclass(frozen=True, eq=False)
class Branch:
    """Rows that none of its parts has lie directly in it."""

    rows: Ints
    parts: list["Branch"] = field(default_factory=list)


class Clusters(NamedTuple):
    """Some branches and all those inside them, with places among their rows in place of rows."""

    sets: list[Ints]  # each before those inside it
    cells: Ints  # for each place, the innermost set that has it
    topics: Ints  # and the outermost

    @staticmethod
    def of(topics: Sequence[Branch], rows: Ints) -> "Clusters":
        """`rows` are all of theirs, in order."""
        branches = list(topics)
        for branch in branches:
            branches += branch.parts
        sets: list[Ints] = [np.searchsorted(rows, branch.rows) for branch in branches]
        cells, outermost = np.zeros((2, len(rows)), np.intp)
        for number, places in enumerate(sets):
            cells[places] = number
            if number < len(topics):
                outermost[places] = number
        return Clusters(sets, cells, outermost)


def smallest_group(library_size: int, detail: int = 0) -> int:
    """`detail` above 0 asks for more groups, and below 0 for fewer."""
    return max(round(min(library_size**0.5 / 2, SMALLEST) * DETAIL_STEP**-detail), 2)


class Hierarchy:
    """Nodes below the number of points are the points, and the last node is the root."""

    def __init__(self, points: Floats, neighbours: Ints, rows: Ints, detail: int) -> None:
        """`neighbours` are places among the points, and `rows` what branches call the points."""
        linkage, count = ward_linkage(points, neighbours), len(points)
        self._points, self._rows, self._smallest = points, rows, smallest_group(count, detail)
        self._most = (
            GROUPS_PER_ROW * min(count, (count * FULLY_DIVIDED) ** 0.5) * DETAIL_STEP**detail
        )
        self._halves: list[list[int]] = [[]] * count + linkage[:, :2].astype(int).tolist()
        self._sizes: list[int] = [1] * count + linkage[:, 3].astype(int).tolist()
        self._costs = np.append(np.zeros(count), linkage[:, 2] ** 2)
        self._root = 2 * count - 2
        self._parents, self._starts = [self._root] * len(self._sizes), [0] * len(self._sizes)
        for node in range(self._root, count - 1, -1):
            left, right = self._halves[node]
            self._parents[left] = self._parents[right] = node
            self._starts[left] = self._starts[node]
            self._starts[right] = self._starts[node] + self._sizes[left]
        self._order = np.argsort(self._starts[:count])

    def topics(self) -> list[Branch]:
        """The largest nodes whose halves are alike, each with the parts that stand out in it."""
        return self._branches(list(self._topics()))

    def _branch(self, node: int) -> Branch:
        return Branch(np.sort(self._rows[self._places(node)]))

    def _is_divisible(self, node: int) -> bool:
        return min((self._sizes[half] for half in self._halves[node]), default=0) >= self._smallest

    def _places(self, node: int) -> Ints:
        return self._order[self._starts[node] : self._starts[node] + self._sizes[node]]

    def _topics(self) -> Iterator[int]:
        waiting = [self._root]
        while waiting:
            if self._is_divisible(node := waiting.pop()):
                sums = [self._points[self._places(half)].sum(axis=0) for half in self._halves[node]]
                left, right = unit_rows(np.array(sums))
                if left @ right < SAME_TOPIC:
                    waiting += self._halves[node]
                    continue
            yield node

    def _branches(self, tops: list[int]) -> list[Branch]:
        kept = self._most_distinct(tops)
        branches = {node: self._branch(node) for node in kept}
        for node in sorted(kept.difference(tops), key=self._starts.__getitem__):
            above = self._parents[node]
            while above not in kept:
                above = self._parents[above]
            branches[above].parts.append(branches[node])
        return [branches[node] for node in tops]

    def _most_distinct(self, tops: list[int]) -> set[int]:
        """The tops, and the best nodes below them that leave the tree shallow and narrow.

        A node is as good as merging it costs more than making it did, for each of its points.
        """
        sizes = np.array(self._sizes)
        worth = (self._costs[self._parents] - self._costs) / sizes
        candidates = np.flatnonzero((sizes >= self._smallest) & (worth > NO_GAIN))
        choice = _Choice(self._parents, self._sizes, tops)
        for node in candidates[np.argsort(-worth[candidates], kind="stable")].tolist():
            if len(choice.kept) >= self._most:
                break
            choice.offer(node)
        return choice.kept


class _Choice:
    """The nodes kept so far, and for every node what is kept below it."""

    def __init__(self, parents: list[int], sizes: list[int], tops: list[int]) -> None:
        self._parents, self._sizes, self._tops = parents, sizes, set(tops)
        self.kept = set(tops)
        self._depths, self._widths, self._largest = ([0] * len(sizes) for _ in range(3))

    def offer(self, node: int) -> None:
        """Keep the node if it lies in a top, and the tree has room for it."""
        line = [node]
        while line[-1] not in self._tops:
            if self._parents[line[-1]] == line[-1]:
                return
            line.append(self._parents[line[-1]])
        holders = [above for above in line[1:] if above in self.kept]
        size, widening = self._sizes[node], 1 - self._widths[node]
        if (
            not holders
            or len(holders) + self._depths[node] >= LEVELS + (self._sizes[line[-1]] > LARGE_TOPIC)
            or self._widths[holders[0]] + widening > MOST_PARTS
            or size > LARGEST_SHARE * self._sizes[holders[0]]
            or self._largest[node] > LARGEST_SHARE * size
        ):
            return
        self.kept.add(node)
        depth = self._depths[node] + 1
        for above in line[1:]:
            self._depths[above] = max(self._depths[above], depth)
            self._largest[above] = max(self._largest[above], size)
            self._widths[above] += widening
            if above in self.kept:
                depth, widening = self._depths[above] + 1, 0
