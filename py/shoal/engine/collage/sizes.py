"""How large a new card is, and which card makes room for it."""

import numpy as np

from shoal.model.collages import Piece
from shoal.numerics.arrays import Floats, Ints

Size = tuple[int, int]  # rows and columns

TEXT_SIZES: list[Size] = [(2, 3), (2, 4), (3, 4), (3, 5)]
PASSAGE_SIZES: list[Size] = [(3, 3), (3, 4), (3, 5)]
PICTURE_SIZES: list[Size] = [(3, 3), (4, 4), (5, 5)]
# A board must hold a card for every 12 cells of its capacity, even if all are pictures.
CELLS_A_CARD, SMALLEST_PICTURE = 12, 9
PEERS = 200  # the heaviest candidates: about what a board holds
STEEPNESS = 3  # so that few cards are large
# A new card is rarely the most important so far. This many steps halve an old card's claim to stay.
HALF_LIFE = 300


def sizes_for(piece: Piece, weights: Floats) -> list[Size]:
    """Section 3: a size interpolated by importance, and then all smaller ones.

    It is compared with the pool's weights: among the cards before it, it would always be the least.
    """
    sizes = PICTURE_SIZES if piece.image else PASSAGE_SIZES if piece.text else TEXT_SIZES
    peers = -np.partition(-weights, min(PEERS, len(weights) - 1))[:PEERS]
    standing = (1 + np.sign(piece.weight - peers).mean()) / 2
    return sizes[round(standing**STEEPNESS * (len(sizes) - 1)) :: -1]


def affordable(sizes: list[Size], capacity: float, room: float, cards: int) -> list[Size]:
    """The sizes that leave room for the cards still to come, or else the smallest."""
    kept = SMALLEST_PICTURE * (capacity / CELLS_A_CARD - cards - 1)
    return [size for size in sizes if kept <= 0 or size[0] * size[1] <= room - kept] or sizes[-1:]


def least_important_first(weights: Floats, arrivals: Ints) -> list[int]:
    faded = weights * 0.5 ** ((arrivals.max(initial=0) - arrivals) / HALF_LIFE)
    return [*np.argsort(faded, kind="stable").tolist()]
