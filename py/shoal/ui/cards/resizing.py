"""The handles on a selected card's corners."""

from functools import partial

from shoal.editor.board import Board
from shoal.editor.tools.gesture import Gesture, Pointer
from shoal.editor.tools.reshaping import Reshaping, corner_at
from shoal.ui.cards.active_board import ActiveBoard


def resize_tool(active_board: ActiveBoard, board: Board, pointer: Pointer) -> Gesture | None:
    key = board.selection.only
    card = board.cards.get(key) if key else None
    if not (key and card and (corner := corner_at(card, board.camera, pointer))):
        return None

    return Reshaping(board.camera, pointer, card, corner, partial(active_board.resize, key))
