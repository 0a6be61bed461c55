"""How large a new card is, and which card makes room for it."""

import numpy as np
from msgspec.structs import replace

from shoal.layouts.collage.placement import card_size
from shoal.model.cards import Card
from shoal.model.collages import COLUMN_WIDTH, ROW_HEIGHT, Piece
from shoal.numerics.arrays import Floats, Ints

Size = tuple[int, int]  # rows and columns

# Large enough that a whole board can be read on a laptop's screen.
TEXT_SIZES: list[Size] = [(3, 6), (3, 6), (4, 6), (4, 7), (5, 8)]
PASSAGE_SIZES: list[Size] = [(3, 6), (4, 6), (5, 7)]
PICTURE_SIZES: list[Size] = [(4, 4), (5, 5), (7, 7)]
SQUEEZED_SIZES: list[Size] = [(4, 6), (3, 6), (3, 5), (3, 4), (2, 5), (2, 3)]  # for a re-cluster
# A board must hold a card for every so many cells of its capacity, whatever their kinds.
CELLS_A_CARD, SMALLEST_CARD = 20.5, 18
PEERS = 125  # the heaviest candidates: about what a board holds
STEEPNESS = 3  # so that few cards are large
# A new card is rarely the most important so far. This many steps halve an old card's claim to stay.
HALF_LIFE = 300


def sizes_for(piece: Piece, weights: Floats) -> list[Size]:
    """Section 3: a size interpolated by importance, and then all smaller ones.

    It is compared with the pool's weights: among the cards before it, it would always be the least.
    """
    sizes = PICTURE_SIZES if piece.image else PASSAGE_SIZES if piece.text else TEXT_SIZES
    peers = -np.partition(-weights, min(PEERS, len(weights) - 1))[:PEERS]
    earliness = max(1 - piece.arrived / PEERS, 0)  # decides among equals
    standing = np.mean((peers < piece.weight) + earliness * (peers == piece.weight))
    return sizes[round(standing**STEEPNESS * (len(sizes) - 1)) :: -1]


def affordable(sizes: list[Size], capacity: float, room: float, cards: int) -> list[Size]:
    """The sizes that leave room for the cards still to come, or else the smallest."""
    kept = SMALLEST_CARD * (capacity / CELLS_A_CARD - cards - 1)
    return [size for size in sizes if kept <= 0 or size[0] * size[1] <= room - kept] or sizes[-1:]


def smaller_than(card: Card) -> list[Card]:
    """For a card that finds no place in its own size."""
    sizes = (card_size(*size) for size in SQUEEZED_SIZES if size[0] * size[1] < cells_of(card))
    return [replace(card, width=width, height=height) for width, height in sizes]


def cells_of(card: Card) -> int:
    return -(-card.width // COLUMN_WIDTH) * -(-card.height // ROW_HEIGHT)


def least_important_first(weights: Floats, arrivals: Ints) -> list[int]:
    faded = weights * 0.5 ** ((arrivals.max(initial=0) - arrivals) / HALF_LIFE)
    return [*np.argsort(faded, kind="stable").tolist()]
