"""Where the agent puts a card on a collage, under each of the three rules."""

from itertools import chain
from operator import attrgetter
from random import Random

import numpy as np

from shoal.layouts import field
from shoal.layouts.grid import Grid, cell_boxes
from shoal.model.cards import Card
from shoal.model.collages import COLUMN_WIDTH, GUTTER, ROW_HEIGHT, Collage, Rule
from shoal.numerics.arrays import Flags, Floats, Ints

REACH = 200  # of a card's pull under the Related rule, in pixels: to the middle of its neighbours
ROOM = 1.5  # times that reach: about a cluster's radius


def boxes_of(cards: list[Card]) -> Ints:
    numbers = chain.from_iterable(map(attrgetter("x", "y", "width", "height"), cards))
    rectangles = np.fromiter(numbers, float, 4 * len(cards))
    return cell_boxes(rectangles.reshape(-1, 4), COLUMN_WIDTH, ROW_HEIGHT)


def card_size(rows: int, columns: int) -> tuple[int, int]:
    return columns * COLUMN_WIDTH - GUTTER, rows * ROW_HEIGHT - GUTTER


class CollageField:
    """A collage's cells, with the cards that lie on them."""

    def __init__(self, collage: Collage, rule: Rule, boxes: Ints, latched: Flags) -> None:
        self._rule, self._grid = rule, Grid(collage.rows, collage.columns, boxes)
        protected = self._grid if rule == "related" else Grid(*self._grid.shape, boxes[latched])
        self._barred = protected.depth > 0
        if collage.has_cool_space:
            left, top, right, bottom = boxes_of([collage.cool_space])[0].clip(0)
            self._barred[top:bottom, left:right] = True

    def potential(self, similarity: Floats, weights: Floats) -> Floats:
        """For a new card, from its similarity to each card and their importance."""
        grid = self._grid
        if self._rule == "published":
            return field.as_published(grid, similarity)
        if self._rule == "unclustered":
            return field.unclustered(grid, weights)
        contrasts = field.contrast(similarity)
        down = REACH / ROW_HEIGHT
        across = REACH / COLUMN_WIDTH
        if (contrasts > 0).any():
            pull = field.related(grid, contrasts, down, across)
        else:  # it starts a cluster, which needs room to grow
            room = field.spread((~self._barred).astype(np.float32), ROOM * down, ROOM * across)
            pull = room / (room.max() or 1)
        return pull + field.rim_pull(*grid.shape)

    def junk_potential(self) -> Floats:
        """Section 7.2: what has too little to go on gathers in the bottom right corner."""
        rows, columns = self._grid.shape
        down, across = np.arange(rows, 0, -1) * ROW_HEIGHT, np.arange(columns, 0, -1) * COLUMN_WIDTH
        distance = np.hypot(down[:, None], across)
        return np.asarray(-distance / distance.max() - self._grid.depth)

    def place(
        self, potential: Floats, width: int, height: int, random: Random
    ) -> tuple[int, int] | None:
        """The x and y of the best place that the rule allows."""
        size = -(-height // ROW_HEIGHT), -(-width // COLUMN_WIDTH)
        found = field.best_place(potential, self._barred, size, random)
        return found and (found[1] * COLUMN_WIDTH, found[0] * ROW_HEIGHT)
