"""Cards, on the Map or on a collage."""

from typing import Annotated, Literal

from shoal.model.record import Record
from shoal.model.rules import OURS, MergeRule

# The Map is a grid. The worker puts each card at the top left of a cell; the person, anywhere.
CELL_WIDTH, CELL_HEIGHT = 200, 100
CARD_WIDTH, CARD_HEIGHT = 188, 88

Face = Literal["sans", "serif", "mono"]
# In the order in which JSON Canvas numbers them.
COLOURS = ("None", "Red", "Orange", "Yellow", "Green", "Cyan", "Purple")


class Style(Record, frozen=True):
    colour: int = 0  # index into COLOURS
    font_size: int = 0  # 0 lets it follow the card's size
    face: Face = "sans"
    blended: bool = False  # a picture fades out towards its edges


PLAIN = Style()

_SPOT = MergeRule(
    OURS.combine, True, lambda card: card.latched, ("y", "width", "height", "latched", "by_hand")
)
_STYLE = MergeRule(None, True, lambda card: card.style != PLAIN)


class Card(Record, frozen=True):
    """On the Map a card's key is its item's id."""

    x: Annotated[int, _SPOT]
    y: int
    width: int = CARD_WIDTH
    height: int = CARD_HEIGHT
    latched: bool = False
    by_hand: bool = False  # the person put it there on the Map, so only Re-cluster moves it
    style: Annotated[Style, _STYLE] = PLAIN
    centrality: Annotated[int, OURS] = 0  # on the Map: how typical of its group it was, to 100
