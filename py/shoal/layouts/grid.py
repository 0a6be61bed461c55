"""A board as a matrix of cells, each knowing the cards that lie over it."""

from functools import cached_property

import numpy as np

from shoal.numerics.arrays import Flags, Floats, Ints, spans


def cell_boxes(rectangles: Floats, cell_width: int, cell_height: int) -> Ints:
    """Rows of (x, y, width, height) as rows of (left, top, right, bottom): every cell touched."""
    cell = np.array([cell_width, cell_height])
    low, high = rectangles[:, :2], rectangles[:, :2] + rectangles[:, 2:]
    return np.hstack([np.floor(low / cell), np.ceil(high / cell)]).astype(np.intp)


def covered_cells(boxes: Ints) -> tuple[Ints, Ints, Ints]:
    """Each cell of each box, as the box's index, the column and the row."""
    widths = boxes[:, 2] - boxes[:, 0]
    areas = widths * (boxes[:, 3] - boxes[:, 1])
    owners = np.repeat(np.arange(len(boxes)), areas)
    down, across = np.divmod(spans(0 * areas, areas), widths[owners])
    return owners, boxes[owners, 0] + across, boxes[owners, 1] + down


class Grid:
    """The cards' boxes may reach outside."""

    def __init__(self, rows: int, columns: int, boxes: Ints) -> None:
        self.shape = rows, columns
        self.cards = len(boxes)
        self.owners, column, row = covered_cells(boxes.clip(0, (columns, rows, columns, rows)))
        self.cells = row * columns + column

    @cached_property
    def depth(self) -> Ints:
        """The number of cards over each cell."""
        return np.bincount(self.cells, minlength=self.shape[0] * self.shape[1]).reshape(self.shape)

    @cached_property
    def areas(self) -> Ints:
        return np.bincount(self.owners, minlength=self.cards)

    def total(self, values: Floats) -> Floats:
        """For each cell, the sum of its cards' values. Each row of values gives a grid."""
        size, rows = self.shape[0] * self.shape[1], np.atleast_2d(values)
        cells = self.cells + size * np.arange(len(rows))[:, None]
        totals = np.bincount(cells.ravel(), rows[:, self.owners].ravel(), size * len(rows))
        return totals.reshape(*values.shape[:-1], *self.shape).astype(np.float32)

    def on_top(self, values: Floats) -> Floats:
        """For each cell, the greatest of its cards' values, or 0: cards are stacked by weight."""
        cells = np.zeros(self.shape)
        np.maximum.at(cells.ravel(), self.cells, values[self.owners])
        return cells


def footprint_sums(cells: Floats | Ints | Flags, rows: int, columns: int) -> Floats:
    """The sum under a card of this size, for each cell where its top left corner can go."""
    table = np.zeros((cells.shape[0] + 1, cells.shape[1] + 1))
    table[1:, 1:] = cells
    table = table.cumsum(0).cumsum(1)
    strips = table[rows:] - table[:-rows]
    sums: Floats = strips[:, columns:] - strips[:, :-columns]
    return sums
