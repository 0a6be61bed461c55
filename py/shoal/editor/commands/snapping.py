"""Cards dragged across the Map."""

from collections.abc import Mapping

from msgspec.structs import replace

from shoal.boards.card_index import CardIndex, cells_around
from shoal.model.cards import Card
from shoal.model.library import Changes


def snap_to_free_cells(index: CardIndex, wanted: Mapping[str, Card]) -> Changes:
    """Each goes to the free cell nearest to where it was let go, so that none covers another."""
    changes, landed = Changes(), CardIndex()
    for key, card in sorted(wanted.items()):
        for x, y in cells_around(card.x, card.y):
            snapped = replace(card, x=x, y=y)
            if index.within(snapped) <= wanted.keys() and not landed.within(snapped):
                landed.update({key: snapped})
                changes.cards[key] = snapped
                break
    return changes
