"""Which branches of a fresh tree become new groups, given the groups that a library has."""

from collections import Counter, deque
from collections.abc import Sequence, Set
from dataclasses import dataclass

import numpy as np

from shoal.groups.hierarchy import LARGE_TOPIC, LARGEST_SHARE, LEVELS, MOST_PARTS, Branch
from shoal.numerics.arrays import Flags, Ints

NONE = -1  # in place of a group's number: the top as a parent, and no group for a row
SAME_GROUP = 0.5  # the F1 on settled rows from which a branch is a group that exists
MOST_OF_IT = 0.5  # of a branch's rows must be free to enter the group that it becomes


@dataclass(frozen=True, eq=False)
class Standing:
    """A library's groups, by number, and its rows."""

    paths: Sequence[Sequence[int]]  # for each group, from its top group down to itself
    is_area: Flags  # for each group
    closed: Set[int]  # the groups that may not gain subgroups
    groups: Ints  # for each row, the group that it is an example of, or NONE
    is_open: Flags  # for each row, whether it may go anywhere
    is_fixed: Flags  # for each row, whether it may not even go down into a subgroup


class Growth:
    """New groups are numbered on from the standing ones. No settled row leaves its group."""

    def __init__(self, standing: Standing, smallest: int, room: int) -> None:
        """There is room for so many more groups. A new topic is founded even without."""
        self.parents: list[int] = []  # of the new groups
        self.founders: list[int] = []  # a row of each
        self.groups = np.where(standing.is_open, NONE, standing.groups)  # for each row
        self._standing, self._smallest, self._room = standing, smallest, room
        count, depth = len(standing.paths), max(map(len, standing.paths), default=0)
        self._paths = np.full((count + 1, depth), count)  # the last line is where NONE leads
        for line, path in zip(self._paths, standing.paths, strict=False):
            line[: len(path)] = path
        self._settled = self._held(np.arange(len(self.groups)))
        levels = [int((~standing.is_area[list(path)]).sum()) for path in standing.paths]
        self._levels = dict(enumerate(levels)) | {NONE: 0}
        self._sizes = dict(enumerate(self._settled.tolist()))
        self._widths = Counter(path[-2] for path in standing.paths if len(path) > 1)

    def plant(self, topics: Sequence[Branch]) -> None:
        """Level by level, so that what room there is goes to the larger branches."""
        waiting = deque((topic, NONE, LEVELS + (len(topic.rows) > LARGE_TOPIC)) for topic in topics)
        while waiting:
            branch, parent, levels = waiting.popleft()
            group = self._same_group(branch.rows)
            if group != NONE:  # its newcomers are the classifier's, unless a part takes them
                self.groups[branch.rows[self._standing.is_open[branch.rows]]] = NONE
            else:
                group = self._found(branch.rows, parent, levels)
            waiting.extend((part, group, levels) for part in branch.parts)

    def _held(self, rows: Ints) -> Ints:
        """How many of the rows each standing group holds, with its subgroups."""
        steps = self._paths[self._standing.groups[rows]].ravel()
        return np.bincount(steps, minlength=len(self._paths))[:-1]

    def _same_group(self, rows: Ints) -> int:
        settled = rows[self._standing.groups[rows] != NONE]
        if not len(settled):
            return NONE
        scores = 2 * self._held(settled) / (self._settled + len(settled))
        return int(scores.argmax()) if scores.max() >= SAME_GROUP else NONE

    def _found(self, rows: Ints, parent: int, levels: int) -> int:
        """A new group in the parent, or in the group that has most of the rows; else the parent."""
        groups, is_open = self.groups[rows], self._standing.is_open[rows]
        commonest = int(np.bincount(groups[~is_open] + 1, minlength=1).argmax()) - 1
        for home in (parent, commonest):
            free = rows[is_open | ((groups == home) & ~self._standing.is_fixed[rows])]
            if len(free) >= MOST_OF_IT * len(rows) and self._has_room(home, free, levels):
                group = len(self._standing.paths) + len(self.parents)
                self.parents.append(home)
                self.founders.append(int(free[0]))
                self.groups[free], self._sizes[group] = group, len(free)
                self._levels[group] = self._levels[home] + 1
                self._widths[home] += 1
                return group
        return parent

    def _has_room(self, home: int, free: Ints, levels: int) -> bool:
        if home == NONE:
            return len(free) >= self._smallest or not self._settled.any()
        arriving = (self.groups[free] != home).sum()
        return (
            self._smallest <= len(free) <= LARGEST_SHARE * (self._sizes[home] + arriving)
            and home not in self._standing.closed
            and self._levels[home] < levels
            and self._widths[home] < MOST_PARTS
            and len(self.parents) < self._room
        )
