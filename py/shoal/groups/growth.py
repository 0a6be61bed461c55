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
SMALLEST_AREA, OUTGROWN = 60, 0.5  # rows, and the share of them that no one topic has


@dataclass(frozen=True, eq=False)
class Standing:
    """A library's groups, by number, and its rows."""

    paths: Sequence[Sequence[int]]  # for each group, from its top group down to itself
    is_area: Flags  # for each group
    closed: Set[int]  # the groups that may not gain subgroups
    groups: Ints  # for each row, the group that it is an example of, or NONE
    is_open: Flags  # for each row, whether it may go anywhere
    is_fixed: Flags  # for each row, whether it may not even go down into a subgroup


def outgrown(standing: Standing, topics: Sequence[Branch]) -> list[int]:
    """The top groups that have parts, and have come to span several of the fresh topics."""
    tops = np.array([*(path[0] for path in standing.paths), NONE])[standing.groups] + 1
    count = len(standing.paths) + 1
    held = np.array([np.bincount(tops[topic.rows], minlength=count)[1:] for topic in topics])
    sizes, parts = held.sum(axis=0), Counter(path[0] for path in standing.paths if len(path) == 2)
    spans = (sizes >= SMALLEST_AREA) & (held.max(axis=0) < OUTGROWN * sizes) & ~standing.is_area
    return [group for group in np.flatnonzero(spans).tolist() if parts[group] > 1]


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
            if (group := self._same_group(branch)) == NONE:
                group = self._found(self._unmatched_rows(branch), parent, levels)
            else:
                self._enlarge(group, branch.rows)
            waiting.extend((part, group, levels) for part in branch.parts)

    def _enlarge(self, group: int, rows: Ints) -> None:
        """A group takes its branch's newcomers if they outnumber the examples to judge them by."""
        newcomers = rows[self._standing.is_open[rows]]
        takes = len(newcomers) > MOST_OF_IT * len(rows) and group not in self._standing.closed
        self.groups[newcomers] = group if takes else NONE
        self._sizes[group] += len(newcomers) * takes

    def _unmatched_rows(self, branch: Branch) -> Ints:
        """Without those of the branches inside it that are groups already."""
        matched: list[Ints] = []
        waiting = list(branch.parts)
        for part in waiting:
            if self._same_group(part) == NONE:
                waiting += part.parts
            else:
                matched.append(part.rows)
        return np.setdiff1d(branch.rows, np.concatenate(matched)) if matched else branch.rows

    def _held(self, rows: Ints) -> Ints:
        """How many of the rows each standing group holds, with its subgroups."""
        steps = self._paths[self._standing.groups[rows]].ravel()
        return np.bincount(steps, minlength=len(self._paths))[:-1]

    def _same_group(self, branch: Branch) -> int:
        settled = branch.rows[self._standing.groups[branch.rows] != NONE]
        if not len(settled):
            return NONE
        scores = 2 * self._held(settled) / (self._settled + len(settled)) * ~self._standing.is_area
        return int(scores.argmax()) if scores.max() >= SAME_GROUP else NONE

    def _found(self, rows: Ints, parent: int, levels: int) -> int:
        """A new group in the parent, or in the group that has most of the rows; else the parent."""
        groups, is_open = self.groups[rows], self._standing.is_open[rows]
        commonest = int(np.bincount(groups[~is_open] + 1, minlength=1).argmax()) - 1
        for home in (parent, commonest):
            is_inside = (groups == home) & ~self._standing.is_fixed[rows]
            free = rows[np.where(groups == NONE, is_open, is_inside)]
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
