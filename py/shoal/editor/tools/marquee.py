"""The person draws a box around cards, with Shift held."""

from shoal.editor.board import Board
from shoal.editor.tools.gesture import Gesture, Pointer
from shoal.model.geometry import Box


class Marquee(Gesture):
    cursor = "crosshair"

    def __init__(self, board: Board, start: Pointer) -> None:
        self._board = board
        self._origin = board.camera.to_board(start.x, start.y)
        self.box = Box(*self._origin, 0, 0)

    def move(self, pointer: Pointer) -> Gesture:
        self.box = Box.between(*self._origin, *self._board.camera.to_board(pointer.x, pointer.y))
        return self

    def finish(self, pointer: Pointer) -> None:
        selection = self._board.selection
        selection.select(selection.keys.union(self._board.cards_in(self.box)))
