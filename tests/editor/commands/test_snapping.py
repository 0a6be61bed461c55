from itertools import combinations
from random import Random

import pytest

from shoal.boards.card_index import CardIndex
from shoal.editor.commands.cards import moved
from shoal.editor.commands.snapping import snap_to_free_cells
from shoal.model.cards import CELL_HEIGHT, CELL_WIDTH, Card
from shoal.model.geometry import overlap


@pytest.mark.parametrize("seed", range(10))
def test_dropped_cards_cover_nothing(seed):
    random, index = Random(seed), CardIndex()
    index.update({f"{n}": Card(n % 6 * CELL_WIDTH, n // 6 * CELL_HEIGHT) for n in range(36)})
    held = {key: index.cards[key] for key in random.sample(sorted(index.cards), 5)}
    wanted = moved(held, random.uniform(-600, 600), random.uniform(-300, 300))
    changes = snap_to_free_cells(index, wanted)
    assert changes.cards.keys() == held.keys()
    assert not any(
        overlap(*pair) for pair in combinations((index.cards | changes.cards).values(), 2)
    )


def test_a_card_let_go_over_a_free_cell_takes_it():
    assert snap_to_free_cells(CardIndex(), {"a": Card(-390, 120)}).cards == {"a": Card(-400, 100)}
