"""A few cards show in full while they are dragged. More show as outlines only."""

from shoal.editor.commands.cards import moved
from shoal.editor.tools.dragging import Dragging
from shoal.ui.board.surface import Surface
from shoal.ui.editing.desk import Desk
from shoal.ui.map.colours import colour_of_item

MOST_CARDS = 12
OPACITY = 0.85


def paint_carried(desk: Desk, surface: Surface) -> None:
    app, gesture = desk.app, desk.app.board.hand.gesture
    if not isinstance(gesture, Dragging) or len(desk.scene.selection.keys) > MOST_CARDS:
        return
    surface.use_board_units()
    surface.pen.save()
    surface.pen.globalAlpha = OPACITY
    surface.pen.textAlign = "start"
    surface.pen.textBaseline = "alphabetic"
    for key, card in moved(desk.cards(), *gesture.offset).items():
        piece = desk.piece(key)
        colour = colour_of_item(app.store, piece.item)
        app.painter.paint(surface.pen, card, app.library.items[piece.item], colour, piece)
    surface.pen.restore()
