"""Which of the Map's blocks belong to which top group, and how a group gains more.

A block is a square of 2 x 4 cells. Blocks, cells and points are complex numbers, x + yj: blocks
and cells are whole, and points are measured in blocks.
"""

from collections.abc import Iterable, Mapping
from heapq import heappop, heappush
from math import cos, sin
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shoal.layouts.grid import covered_cells
from shoal.numerics.arrays import Ints

Points = NDArray[Any]  # of complex numbers, which numpy's annotations lose in arithmetic

BLOCK_COLUMNS, BLOCK_ROWS = 2, 4
CELLS = tuple(complex(x, y) for x in range(BLOCK_COLUMNS) for y in range(BLOCK_ROWS))
CARDS_A_BLOCK = BLOCK_ROWS  # on new land, which leaves half the cells for later cards
DISPUTED = -1  # in place of a group: water between two of them
CROSSING = 8.0  # the cost of a step over land that is held, where a step over free land costs 1
ROUGHNESS = 0.18  # of the terrain, which keeps coasts from being regular curves
DIAGONAL = 1.3  # the length of such a step: at its true length, regions would end in four spikes
INWARD = 0.3  # how much cheaper a step towards the Map's middle is, so that regions nestle
_STEPS = [(step, 1.0) for step in (1, 1j, -1, -1j)]
_STEPS += [(step * (1 + 1j), DIAGONAL) for step, _ in _STEPS]


def cell_centres(cells: Points) -> Points:
    return np.asarray((cells.real + 0.5) / BLOCK_COLUMNS + 1j * (cells.imag + 0.5) / BLOCK_ROWS)


def blocks_at(points: Points) -> Points:
    return np.asarray(np.floor(points.real) + 1j * np.floor(points.imag))


class Land:
    def __init__(self, boxes: Ints, groups: Ints, water: int) -> None:
        """The standing cards' boxes and top groups, and the blocks to keep between groups."""
        # The group that may use a block: it lies in that group's region, or only off its coast.
        self.rights: dict[complex, int] = {}
        span = range(-water, water + 1)
        self._around = np.array(
            [x + 1j * y for x in span for y in span if abs(x + 1j * y) < water + 0.5]
        )
        owners, columns, rows = covered_cells(boxes)
        cells, owning = columns + 1j * rows, groups[owners]
        self.taken: set[complex] = set()
        for group in np.unique(groups).tolist():
            self.occupy(group, cells[owning == group])

    def is_open(self, block: complex, group: int) -> bool:
        return self.rights.get(block, group) == group

    def free_cells(self, block: complex) -> list[complex]:
        corner = _corner(block)
        return [cell for step in CELLS if (cell := corner + step) not in self.taken]

    def claim(
        self, wanted: Mapping[int, int], seeds: Mapping[int, Iterable[complex]], inward: complex = 0
    ) -> dict[int, Points]:
        """Grow groups outward from their seeds until each has two free cells for each new card.

        They grow at the same time, so that none surrounds another's seed. `inward` is the
        direction in which they grow fastest.
        """
        found: dict[int, list[complex]] = {group: [] for group in wanted}
        reached: dict[int, set[complex]] = {group: set() for group in wanted}
        frontier = sorted(
            (0.0, group, seed.real, seed.imag) for group in wanted for seed in seeds[group]
        )
        # A region spans about one wave of the terrain, whatever its size.
        wavelength = 1 + max(wanted.values(), default=0) ** 0.5 / 14
        around = self._around.tolist()
        steps = [
            (step, length - INWARD * (step * inward.conjugate()).real) for step, length in _STEPS
        ]
        while frontier:
            cost, group, x, y = heappop(frontier)
            block, cells, seen = complex(x, y), found[group], reached[group]
            if block in seen or len(cells) >= wanted[group]:
                continue
            seen.add(block)
            toll = CROSSING
            if self.is_open(block, group) and (free := self._free_rows(block)):
                toll = _terrain(x / wavelength, y / wavelength)
                cells += free
                if len(wanted) > 1:
                    self._reserve(group, [block + step for step in around])
            for step, length in steps:
                if (beside := block + step) not in seen:
                    heappush(frontier, (cost + toll * length, group, beside.real, beside.imag))
        claimed = {group: np.array(cells[: wanted[group]]) for group, cells in found.items()}
        for group, gained in claimed.items():
            self.occupy(group, np.concatenate([gained, gained + 1]))
        return claimed

    def occupy(self, group: int, cells: Points) -> None:
        self.taken.update(cells.tolist())
        blocks = np.unique(blocks_at(cell_centres(cells)))
        self._reserve(group, set((blocks[:, None] + self._around).ravel().tolist()))

    def _free_rows(self, block: complex) -> list[complex]:
        """The left cell of each row that is wholly free."""
        corner, taken = _corner(block), self.taken
        lefts = [corner + 1j * row for row in range(BLOCK_ROWS)]
        return [left for left in lefts if left not in taken and left + 1 not in taken]

    def _reserve(self, group: int, blocks: Iterable[complex]) -> None:
        for block in blocks:
            if self.rights.setdefault(block, group) != group:
                self.rights[block] = DISPUTED


def _terrain(x: float, y: float) -> float:
    return 1 + ROUGHNESS * (sin(x + 0.5 * y) + cos(y - 0.4 * x))


def _corner(block: complex) -> complex:
    return complex(block.real * BLOCK_COLUMNS, block.imag * BLOCK_ROWS)
