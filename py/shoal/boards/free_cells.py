"""The cells of a collage that no card lies on, for moving a card out of another's way."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from msgspec.structs import replace

from shoal.model.cards import Card
from shoal.model.collages import COLUMN_WIDTH, ROW_HEIGHT, Collage


class FreeCells:
    def __init__(self, collage: Collage, taken: Iterable[Card]) -> None:
        self._columns = collage.columns
        self._rows = [0] * collage.rows  # a bit for each cell that is taken
        for card in taken:
            self._take(card)

    def take_nearest(self, card: Card) -> Card | None:
        """The card at the free place nearest to its own, if the board has one."""
        across, down = -(-card.width // COLUMN_WIDTH), -(-card.height // ROW_HEIGHT)
        places = []
        for row in range(len(self._rows) - down + 1):
            taken = reduce(or_, self._rows[row : row + down])
            columns = range(self._columns - across + 1)
            free = (column for column in columns if not taken >> column & (1 << across) - 1)
            places += [(column * COLUMN_WIDTH, row * ROW_HEIGHT) for column in free]
        if not places:
            return None
        x, y = min(places, key=lambda place: (place[0] - card.x) ** 2 + (place[1] - card.y) ** 2)
        self._take(placed := replace(card, x=x, y=y))
        return placed

    def _take(self, card: Card) -> None:
        left, right = _cells(card.x, card.width, COLUMN_WIDTH, self._columns)
        for row in range(*_cells(card.y, card.height, ROW_HEIGHT, len(self._rows))):
            self._rows[row] |= (1 << right) - (1 << left)


def _cells(start: int, length: int, cell: int, count: int) -> tuple[int, int]:
    first, end = start // cell, -(-(start + length) // cell)
    return min(max(first, 0), count), min(max(end, 0), count)
