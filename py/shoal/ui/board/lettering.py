"""The type and colour of a card, for its painter and for the field in which it is edited."""

from shoal.model.cards import Card, Face
from shoal.model.items import Item
from shoal.ui.shell.theme import FONT

PADDING, LINE_SPACING = 9, 1.25
SMALL_SIZE = 12.5  # of a description or a caption
CAPTION_HEIGHT = SMALL_SIZE * LINE_SPACING + PADDING
FACES: dict[Face, str] = {
    "sans": FONT,
    "serif": 'Charter, Georgia, "Noto Serif", serif',
    "mono": "ui-monospace, Menlo, Consolas, monospace",
}
FONT_SIZES = (11, 14, 17, 21, 28, 40, 56)
SWATCHES = (None, "#e5484d", "#f08c2e", "#e9c229", "#46a758", "#2fb4cc", "#9a6ee0")  # of COLOURS
NOTE_COLOUR = SWATCHES[3]


def font_size(card: Card, is_passage: bool = False) -> int:
    """A headline grows with its card, up to a point, so that importance shows from afar."""
    grown = round((card.width * card.height) ** 0.5 / 10.5)
    return card.style.font_size or (
        min(max(round(0.7 * grown), 14), 21) if is_passage else min(max(grown, 14), 40)
    )


def card_font(card: Card, size: float, weight: int) -> str:
    return f"{weight} {size:g}px {FACES[card.style.face]}"


def card_colour(card: Card, item: Item) -> str | None:
    return SWATCHES[card.style.colour] or (NOTE_COLOUR if item.kind == "note" else None)
