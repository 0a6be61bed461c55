"""A tree of topics and subtopics, chosen from the nodes of Ward's clustering."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from shoal.numerics.arrays import Floats, Ints, unit_rows
from shoal.numerics.ward import ward_linkage

SMALLEST = 6  # rows in a group, unless the whole library is tiny
SAME_TOPIC = 0.55  # the cosine of a node's two halves from which it is one topic
DETAIL_STEP = 1.4  # what a step of detail multiplies the number of topics by
# People make about one folder for eight links, and fewer in a library of more than some thousands.
GROUPS_PER_ROW, FULLY_DIVIDED = 0.13, 2200
LEVELS, LARGE_TOPIC = 3, 400  # a topic and its subgroups; one more in a topic of so many rows
MOST_PARTS = 14  # of a group
LARGEST_SHARE = 0.8  # of its parent that a part may hold
MOST_SPLIT, SPLIT_GAIN = 6, 0.4  # Split's parts, and what a cut must gain beside the first
NO_GAIN = 0.001  # cuts between equal points gain less


@dataclass(frozen=True, eq=False)
class Branch:
    """Rows that none of its parts has lie directly in it."""

    rows: Ints
    parts: list["Branch"] = field(default_factory=list)


def smallest_group(library_size: int) -> int:
    return int(np.clip(round(library_size**0.5 / 2), 2, SMALLEST))


def most_groups(library_size: int) -> int:
    return int(GROUPS_PER_ROW * min(library_size, (library_size * FULLY_DIVIDED) ** 0.5))


class Hierarchy:
    """Nodes below the number of points are the points, and the last node is the root."""

    def __init__(self, points: Floats, neighbours: Ints, rows: Ints, library_size: int) -> None:
        """`neighbours` are places among the points, and `rows` what branches call the points."""
        linkage, count = ward_linkage(points, neighbours), len(points)
        self._points, self._rows, self._library_size = points, rows, library_size
        self._smallest = smallest_group(library_size)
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

    def topics(self, detail: int = 0) -> list[Branch]:
        """The largest nodes whose halves are alike. `detail` above 0 finds more, below 0 fewer."""
        nodes = list(self._topics())
        if detail:
            nodes = self._cut({self._root}, round(len(nodes) * DETAIL_STEP**detail))
        return self._branches(nodes)

    def parts(self) -> list[Branch]:
        """A few parts, however alike the points: by the cuts that gain nearly as the first does."""
        halves = set(self._halves[self._root] or [self._root])
        nodes = self._cut(halves, MOST_SPLIT, self._costs[self._root] * SPLIT_GAIN)
        return list(map(self._branch, nodes))

    def _cut(self, nodes: set[int], most: int, least_gain: float = 0) -> list[int]:
        """The nodes, with the costliest replaced by its halves until there are `most`."""
        while len(nodes) < most:
            node = max(filter(self._is_divisible, sorted(nodes)), key=self._costs.item, default=0)
            if self._costs[node] < max(least_gain, NO_GAIN):
                break
            nodes = nodes ^ {node, *self._halves[node]}
        return sorted(nodes)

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
        most = most_groups(self._library_size) * len(self._rows) / self._library_size
        choice = _Choice(self._parents, self._sizes, tops)
        for node in candidates[np.argsort(-worth[candidates], kind="stable")].tolist():
            if len(choice.kept) >= most:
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
