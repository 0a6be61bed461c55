"""Finds the cards at a place without looking at all of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import product

from shoal.model.cards import CELL_HEIGHT, CELL_WIDTH, Card
from shoal.model.geometry import Rectangle, overlap

BLOCK = 400  # a square of whole cells
Block = tuple[int, int]


def blocks_under(box: Rectangle, side: int = BLOCK) -> Iterable[Block]:
    x, y = box.x, box.y
    column, row = x // side, y // side
    last_column, last_row = (x + box.width) // side, (y + box.height) // side
    if column == last_column and row == last_row:  # as for nearly every card
        return ((int(column), int(row)),)
    return product(range(int(column), int(last_column) + 1), range(int(row), int(last_row) + 1))


class CardIndex:
    def __init__(self) -> None:
        self.cards: dict[str, Card] = {}
        self.blocks: defaultdict[Block, set[str]] = defaultdict(set)

    def update(self, changed: Mapping[str, Card | None]) -> set[Block]:
        """Returns the blocks that a changed card left or entered."""
        touched: set[Block] = set()
        cards, blocks = self.cards, self.blocks
        for key, card in changed.items():
            if old := cards.pop(key, None):
                for block in blocks_under(old):
                    blocks[block].discard(key)
                    touched.add(block)
            if card:
                cards[key] = card
                for block in blocks_under(card):
                    blocks[block].add(key)
                    touched.add(block)
        return touched

    def within(self, box: Rectangle) -> set[str]:
        if box.width * box.height > len(self.cards) * BLOCK**2:
            near = set(self.cards)
        else:
            near = {key for block in blocks_under(box) for key in self.blocks.get(block, ())}
        return {key for key in near if overlap(self.cards[key], box)}


def cells_around(x: float, y: float) -> Iterator[tuple[int, int]]:
    """The corners of all the Map's cells, in widening rings from the one nearest a point."""
    column, row = round(x / CELL_WIDTH), round(y / CELL_HEIGHT)
    tall = CELL_WIDTH // CELL_HEIGHT
    reach = 0
    while True:
        ring = [
            (across, down)
            for across in range(-reach, reach + 1)
            for down in range(-reach * tall, reach * tall + 1)
            if abs(across) == reach or abs(down) > (reach - 1) * tall
        ]
        for across, down in sorted(ring, key=lambda step: (step[0] * tall) ** 2 + step[1] ** 2):
            yield (column + across) * CELL_WIDTH, (row + down) * CELL_HEIGHT
        reach += 1
