"""A card, close up."""

from math import tau

import js

from shoal.boards.contents import as_shown
from shoal.browser.ffi import Js
from shoal.model.cards import Card
from shoal.model.collages import Piece
from shoal.model.geometry import Box, Rectangle
from shoal.model.items import Item
from shoal.ui.board.lettering import (
    LINE_SPACING,
    PADDING,
    SMALL_SIZE,
    card_colour,
    card_font,
    font_size,
)
from shoal.ui.board.pictures import Picture, Pictures
from shoal.ui.board.surface import font, lines_of
from shoal.ui.shell.theme import Theme, mix

FOOT_FONT, FOOT_HEIGHT = font(11.5), 18
RADIUS = 7
BRIEF_SPACING = 1.12
ICON_SIDE, ICON_ROOM = 13, 17
TALL_ENOUGH = 120  # for a picture beside the words; a picture that is the item itself always shows
BADGE_INSET = 22  # clear of the handle on the corner
LATCH = "M-3.5 -1h7v5.5h-7zM-2 -1v-1.5a2 2 0 0 1 4 0V-1"
UP, DOWN = "M-4 2l4 -4 4 4", "M-4 -2l4 4 4 -4"


class CardPainter:
    def __init__(self, theme: Theme, pictures: Pictures) -> None:
        self._theme, self.pictures = theme, pictures

    def paint(
        self, pen: Js, card: Card, item: Item, colour: str, piece: Piece | None = None
    ) -> None:
        """`colour` is its group's. With no piece, the card shows the item itself."""
        text, image = (piece.passage, piece.image) if piece else ("", item.image)
        item = as_shown(item, piece) if piece else item
        picture = None
        if image and (text or item.kind == "image" or card.height >= TALL_ENOUGH):
            picture = self.pictures.get(image, for_export=not pen.canvas.isConnected)
        if picture and card.style.blended:
            pen.drawImage(
                picture.feathered(card.width, card.height), card.x, card.y, card.width, card.height
            )
        else:
            self._paint_sheet(pen, card, card_colour(card, item), colour)
            if picture:
                self._paint_picture(pen, card, picture, text or item.label, item.kind == "image")
            else:
                self._paint_words(pen, card, item, text, colour)
        self.paint_latch(pen, card)

    def paint_latch(self, pen: Js, card: Card) -> None:
        if card.latched:
            self._paint_badge(
                pen, card.x + card.width - BADGE_INSET, card.y, LATCH, self._theme.ink
            )

    def paint_title(self, pen: Js, card: Card, item: Item, colour: str, size: int) -> None:
        """From further away: only the icon and the title, in type large enough to read."""
        self._paint_sheet(pen, card, card_colour(card, item), colour)
        most = max(int((card.height - PADDING / 2) / (size * BRIEF_SPACING)), 1)
        face, width = card_font(card, size, 400), card.width - PADDING
        lines = lines_of(item.label, face, width, most, indent := size * 1.2)
        left, top = (
            card.x + PADDING / 2,
            card.y + (card.height - len(lines) * size * BRIEF_SPACING) / 2,
        )
        pen.drawImage(self.icon(item, colour), left, top + size / 20, size, size)
        pen.font, pen.fillStyle = face, self._theme.ink
        for number, line in enumerate(lines):
            inset, down = indent * (number == 0), size * (0.9 + number * BRIEF_SPACING)
            pen.fillText(line, left + inset, top + down, width - inset)

    def icon(self, item: Item, colour: str) -> Js:
        return self.pictures.icons.picture(item, colour, self._theme)

    def paint_interest(self, pen: Js, card: Card, level: int) -> None:
        shape, colour = (UP, self._theme.accent) if level > 0 else (DOWN, self._theme.faint)
        for click in range(abs(level)):
            self._paint_badge(
                pen,
                card.x + card.width - BADGE_INSET - 14 * click,
                card.y + card.height,
                shape,
                colour,
            )

    def _paint_sheet(self, pen: Js, card: Card, own: str | None, colour: str) -> None:
        paper = self._theme.card
        pen.beginPath()
        pen.roundRect(card.x, card.y, card.width, card.height, RADIUS)
        pen.fillStyle = mix(own, paper, 0.28) if own else paper
        pen.fill()
        pen.lineWidth, pen.strokeStyle = 1.25, own or mix(colour, paper, 0.55)
        pen.stroke()

    def _paint_picture(
        self, pen: Js, card: Card, picture: Picture, caption: str, is_whole: bool
    ) -> None:
        """On the sheet that was just painted, above a caption. Unless whole, it is cropped."""
        size = card.style.font_size or SMALL_SIZE
        height = max(card.height - size * LINE_SPACING - PADDING, 1)
        pen.save()
        pen.clip()
        pen.beginPath()
        pen.rect(*(room := Box(card.x, card.y, card.width, height)))
        pen.clip()
        pen.drawImage(picture.element, *picture.placed_in(room, is_whole=is_whole))
        pen.restore()
        face = card_font(card, size, 400)
        _write(pen, card, caption, face, self._theme.ink, size, height + PADDING / 2, 1)

    def _paint_words(self, pen: Js, card: Card, item: Item, passage: str, colour: str) -> None:
        theme, is_note = self._theme, item.kind == "note"
        size: float = font_size(card, bool(passage))
        bottom = card.height - (PADDING / 2 if is_note else FOOT_HEIGHT + PADDING / 2)
        top: float = PADDING - 1
        face = card_font(card, size, 400 if passage else 500)
        most = int((bottom - top) / (size * LINE_SPACING))
        top += _write(pen, card, passage or item.label, face, theme.ink, size, top, max(most, 1))
        size, ink, top = (size, theme.ink, top) if is_note else (SMALL_SIZE, theme.faint, top + 3)
        most = int((bottom - top) / (size * LINE_SPACING))
        if item.text and not passage and most >= (1 if is_note else 2):
            _write(pen, card, item.text, card_font(card, size, 400), ink, size, top, most)
        if not is_note:
            foot = item.label if passage else item.source or item.kind
            beside = Box(card.x + ICON_ROOM, card.y, card.width - ICON_ROOM, card.height)
            _write(pen, beside, foot, FOOT_FONT, theme.legible(colour), 11.5, bottom - 1, 1)
            corner = card.x + PADDING - 1, card.y + bottom
            pen.drawImage(self.icon(item, colour), *corner, ICON_SIDE, ICON_SIDE)

    def _paint_badge(self, pen: Js, x: float, y: float, shape: str, colour: str) -> None:
        pen.save()
        pen.translate(x, y)
        pen.beginPath()
        pen.arc(0, 0, 9, 0, tau)
        pen.fillStyle, pen.strokeStyle, pen.lineWidth = colour, self._theme.card, 1.5
        pen.fill()
        pen.stroke(js.Path2D.new(shape))
        pen.restore()


def _write(
    pen: Js, card: Rectangle, text: str, face: str, ink: str, size: float, top: float, most: int
) -> float:
    """Returns the height that the lines took."""
    width = card.width - 2 * PADDING
    lines = lines_of(text, face, width, most)
    pen.font, pen.fillStyle = face, ink
    for number, line in enumerate(lines):
        pen.fillText(
            line, card.x + PADDING, card.y + top + size * (0.95 + number * LINE_SPACING), width
        )
    return len(lines) * size * LINE_SPACING
