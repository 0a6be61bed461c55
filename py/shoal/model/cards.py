"""Cards, on the Map or on a collage."""

from shoal.model.record import Record

# The Map is a grid. The worker puts each card at the top left of a cell; the person, anywhere.
CELL_WIDTH, CELL_HEIGHT = 200, 100
CARD_WIDTH, CARD_HEIGHT = 188, 88


class Card(Record, frozen=True):
    """On the Map a card's key is its item's id."""

    x: int
    y: int
    width: int = CARD_WIDTH
    height: int = CARD_HEIGHT
    latched: bool = False
