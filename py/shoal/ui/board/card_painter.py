"""A card, close up."""

from shoal.browser.ffi import Js
from shoal.model.cards import Card
from shoal.model.items import Item
from shoal.ui.board.surface import font, lines_of
from shoal.ui.shell.theme import Theme, mix

TITLE_FONT, LINE_HEIGHT = font(14, 500), 17.5
FOOT_FONT, FOOT_HEIGHT = font(11.5), 18
PADDING = 9
RADIUS = 7


def paint_card(pen: Js, card: Card, item: Item, colour: str, theme: Theme) -> None:
    pen.beginPath()
    pen.roundRect(card.x, card.y, card.width, card.height, RADIUS)
    pen.fillStyle = theme.card
    pen.fill()
    pen.lineWidth = 1.25
    pen.strokeStyle = mix(colour, theme.card, 0.55)
    pen.stroke()
    left, width = card.x + PADDING, card.width - 2 * PADDING
    most_lines = max(1, int((card.height - PADDING - FOOT_HEIGHT) / LINE_HEIGHT))
    pen.font, pen.fillStyle = TITLE_FONT, theme.ink
    for number, line in enumerate(lines_of(item.label, TITLE_FONT, width, most_lines), 1):
        pen.fillText(line, left, card.y + PADDING - 4 + number * LINE_HEIGHT, width)
    pen.font, pen.fillStyle = FOOT_FONT, theme.legible(colour)
    (foot,) = lines_of(item.site or item.kind, FOOT_FONT, width, 1)
    pen.fillText(foot, left, card.y + card.height - PADDING, width)
