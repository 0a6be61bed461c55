"""The person drags the selected cards."""

from shoal.editor.board import Board
from shoal.editor.tools.gesture import Gesture, Pointer


class Dragging(Gesture):
    cursor = "grabbing"

    def __init__(self, board: Board, start: Pointer) -> None:
        self._board = board
        self._origin = self.point = board.camera.to_board(start.x, start.y)

    @property
    def offset(self) -> tuple[float, float]:
        return self.point[0] - self._origin[0], self.point[1] - self._origin[1]

    def move(self, pointer: Pointer) -> Gesture:
        self.point = self._board.camera.to_board(pointer.x, pointer.y)
        return self

    def finish(self, pointer: Pointer) -> None:
        self.move(pointer)
        self._board.drop(*self.offset, *self.point)
