"""Drawing closely related cards together inside their subgroup, by moves and swaps."""

from collections import Counter

import numpy as np

from shoal.layouts.map.land import Points, blocks_at
from shoal.numerics.arrays import Floats, Ints, dots

ROUNDS = 4  # of every card's best move; more gain next to nothing
REACH = 0.6  # of a card's pull, in blocks: about as far as its ten nearest neighbours
REPULSION = 0.85  # of the usual similarity in the subgroup: a pair less similar repels


def clump(vectors: Floats, cells: Points) -> Ints:
    """Each card's cell. They start on the first cells, in order, and the rest are free.

    No block is left empty, so the region keeps its outline.
    """
    count = len(vectors)
    cards, nearness, pulls = np.arange(count), _nearness(cells), _pulls(vectors)
    blocks = blocks_at(cells).tolist()
    filled = Counter(blocks[:count])
    places, holders = cards.copy(), [*range(count), *[-1] * (len(cells) - count)]
    twice, near = 2 * pulls, nearness[:count].copy()
    potential = dots(pulls, near.T)
    for _ in range(ROUNDS):
        gains = potential - potential[cards, places][:, None]
        swaps = gains[:, places]  # a taken cell is had only by giving its card this one's
        gains[:, places] = swaps + swaps.T + twice * near[:, places]
        targets = gains.argmax(axis=1)
        best, earlier = gains[cards, targets], places.copy()
        movers = best.argsort()[::-1][: np.count_nonzero(best > 0)]
        touched: set[int] = set()
        for source, target in zip(places[movers].tolist(), targets[movers].tolist(), strict=True):
            if source in touched or target in touched:
                continue
            if holders[target] < 0:
                if filled[blocks[source]] == 1:
                    continue
                filled[blocks[source]] -= 1
                filled[blocks[target]] += 1
            else:
                places[holders[target]] = source
            places[holders[source]] = target
            holders[source], holders[target] = holders[target], holders[source]
            touched.add(source)
            touched.add(target)
        if not touched:
            break
        (moved,) = (places != earlier).nonzero()
        potential += np.einsum("ik,kj->ij", pulls[:, moved], nearness[places[moved]] - near[moved])
        near[moved] = nearness[places[moved]]
    return places


def _nearness(cells: Points) -> Floats:
    x, y = cells.real.astype(np.float32), cells.imag.astype(np.float32)
    nearness: Floats = np.exp(((x[:, None] - x) ** 2 + (y[:, None] - y) ** 2) / (-2 * REACH**2))
    np.fill_diagonal(nearness, 0)
    return nearness


def _pulls(vectors: Floats) -> Floats:
    pulls = dots(vectors, vectors)
    usual = pulls.sum(axis=1) * (REPULSION / 2 / len(pulls))
    pulls -= usual[:, None] + usual
    np.fill_diagonal(pulls, 0)
    return pulls
