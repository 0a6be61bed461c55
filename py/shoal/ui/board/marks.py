"""What a selection and a gesture look like, on any board."""

from itertools import islice

import js

from shoal.editor.board import Board
from shoal.editor.tools.dragging import Dragging
from shoal.editor.tools.gesture import Gesture
from shoal.editor.tools.marquee import Marquee
from shoal.editor.tools.reshaping import Reshaping, handles
from shoal.model.cards import Card
from shoal.ui.board.surface import Surface
from shoal.ui.shell.theme import Theme

MOST_MARKED = 2000  # cards outlined in one frame
HANDLE = 8  # pixels


def rectangles(cards: list[Card]) -> str:
    """As SVG path data: one call to the canvas draws them all."""
    return "".join(f"M{c.x} {c.y}h{c.width}v{c.height}h{-c.width}z" for c in cards)


def paint_marks(surface: Surface, board: Board, gesture: Gesture | None, theme: Theme) -> None:
    pen, cards = surface.pen, board.cards
    surface.use_board_units()
    pen.strokeStyle = theme.accent
    pen.fillStyle = theme.accent + "26"
    pen.lineWidth = 2 / surface.camera.zoom
    if isinstance(gesture, Marquee):
        pen.fillRect(*gesture.box)
        pen.strokeRect(*gesture.box)
    if isinstance(gesture, Reshaping):
        shape = js.Path2D.new(rectangles([gesture.card]))
        pen.fill(shape)
        pen.stroke(shape)
    elif keys := board.selection.keys:
        chosen = list(islice((cards[key] for key in keys if key in cards), MOST_MARKED))
        outlines = js.Path2D.new(rectangles(chosen))
        pen.stroke(outlines)
        if isinstance(gesture, Dragging):
            pen.translate(*gesture.offset)
            pen.fill(outlines)
            pen.stroke(outlines)
        elif len(chosen) == 1:
            paint_handles(surface, chosen[0], theme)


def paint_handles(surface: Surface, card: Card, theme: Theme) -> None:
    pen = surface.pen
    surface.use_screen_units()
    pen.beginPath()
    for x, y in handles(card, surface.camera).values():
        pen.roundRect(x - HANDLE / 2, y - HANDLE / 2, HANDLE, HANDLE, 2)
    pen.fillStyle, pen.strokeStyle, pen.lineWidth = theme.card, theme.accent, 1.5
    pen.fill()
    pen.stroke()
