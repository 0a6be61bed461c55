"""Collages and the pieces on them."""

from shoal.model.cards import Card
from shoal.model.record import Record


class Collage(Record, frozen=True):
    id: str
    name: str


class Piece(Record, frozen=True):
    """An item, or one element of it, on a collage."""

    collage: str
    item: str
    card: Card
