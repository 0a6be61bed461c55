"""The pointer is down and has not moved far: a click, or the start of something else."""

from math import hypot

from shoal.editor.board import Board
from shoal.editor.tools.dragging import Dragging
from shoal.editor.tools.gesture import Gesture, Pointer
from shoal.editor.tools.marquee import Marquee
from shoal.editor.tools.panning import Panning

CLICK_TOLERANCE = 4  # pixels
TAP_TOLERANCE = 10


def is_click(start: Pointer, end: Pointer) -> bool:
    tolerance = TAP_TOLERANCE if end.touch else CLICK_TOLERANCE
    return hypot(end.x - start.x, end.y - start.y) <= tolerance


class Pointing(Gesture):
    def __init__(self, board: Board, start: Pointer) -> None:
        self._board, self._start = board, start
        self._card = board.card_at(*board.camera.to_board(start.x, start.y))

    def move(self, pointer: Pointer) -> Gesture:
        return self if is_click(self._start, pointer) else self._next().move(pointer)

    def finish(self, pointer: Pointer) -> None:
        board = self._board
        if self._card is None:
            if not pointer.shift:
                board.click_ground(*board.camera.to_board(pointer.x, pointer.y))
        elif pointer.shift:
            board.selection.toggle(self._card)
        else:
            board.selection.select([self._card])

    def _next(self) -> Gesture:
        board, start, card = self._board, self._start, self._card
        if start.shift:
            return Marquee(board, start)
        # Cards cover much of a small screen, so a finger drags only those already selected.
        if card is None or (start.touch and card not in board.selection.keys):
            return Panning(board.camera, start)
        if card not in board.selection.keys:
            board.selection.select([card])
        return Dragging(board, start)
