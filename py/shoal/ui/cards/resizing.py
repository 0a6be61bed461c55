"""The handles on a selected card's corners."""

from msgspec.structs import replace

from shoal.editor.board import Board
from shoal.editor.tools.gesture import Gesture, Pointer
from shoal.editor.tools.reshaping import Reshaping, corner_at
from shoal.model.boards import MAP
from shoal.model.cards import Card
from shoal.ui.cards.active_board import ActiveBoard


def resize_tool(active_board: ActiveBoard, board: Board, pointer: Pointer) -> Gesture | None:
    key = board.selection.only
    card = board.cards.get(key) if key else None
    if not (key and card and (corner := corner_at(card, board.camera, pointer))):
        return None

    def done(shape: Card) -> None:
        # The Map's layout has cards of one size, so only a latch keeps another through Re-cluster.
        shape = replace(shape, latched=shape.latched or active_board.board == MAP)
        active_board.change("Resize", lambda cards: dict.fromkeys(cards, shape), [key])

    return Reshaping(board.camera, pointer, card, corner, done)
