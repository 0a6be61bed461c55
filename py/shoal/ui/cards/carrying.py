"""A few cards show in full while they are dragged. More show as outlines only."""

from shoal.editor.commands.cards import moved
from shoal.editor.tools.dragging import Dragging
from shoal.ui.board.card_painter import CardPainter
from shoal.ui.board.surface import Surface
from shoal.ui.cards.active_board import ActiveBoard
from shoal.ui.map.colours import colour_of_item

MOST_CARDS = 12
OPACITY = 0.85


def paint_carried(active_board: ActiveBoard, painter: CardPainter, surface: Surface) -> None:
    store, gesture = active_board.store, active_board.canvas.router.gesture
    if not isinstance(gesture, Dragging) or len(active_board.scene.selection.keys) > MOST_CARDS:
        return
    surface.use_board_units()
    surface.pen.save()
    surface.pen.globalAlpha = OPACITY
    surface.pen.textAlign = "start"
    surface.pen.textBaseline = "alphabetic"
    for key, card in moved(active_board.cards(), *gesture.offset).items():
        piece = active_board.piece(key)
        colour = colour_of_item(store, piece.item)
        painter.paint(surface.pen, card, store.library.items[piece.item], colour, piece)
    surface.pen.restore()
