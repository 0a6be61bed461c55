"""Turns pointer events into gestures."""

from collections.abc import Callable

from shoal.editor.board import Board
from shoal.editor.signal import Signal
from shoal.editor.tools.gesture import Gesture, Pointer
from shoal.editor.tools.panning import Panning
from shoal.editor.tools.pinching import Pinching
from shoal.editor.tools.pointing import Pointing

# Claims a press for a tool of its own, such as a resize handle, or returns None. It is asked on
# hovering too, so it must change nothing.
Tool = Callable[[Board, Pointer], Gesture | None]


class PointerRouter:
    def __init__(self) -> None:
        self.gesture: Gesture | None = None
        self.tools: list[Tool] = []
        self.resting: Pointer | None = None  # while it is over the board
        self.hovering: Signal[str | None] = Signal()  # the card under a pointer that is not pressed
        self._down: dict[int, Pointer] = {}

    def press(self, board: Board, pointer: Pointer) -> None:
        self._down[pointer.id] = pointer
        if len(self._down) == 2:
            self.gesture = Pinching(board.camera, *self._down.values())
        elif pointer.pans:
            self.gesture = Panning(board.camera, pointer)
        elif len(self._down) == 1:
            self.gesture = self._claim(board, pointer) or Pointing(board, pointer)

    def move(self, pointer: Pointer) -> None:
        if self.gesture and pointer.id in self._down:
            self._down[pointer.id] = pointer
            self.gesture = self.gesture.move(pointer)

    def hover(self, board: Board, pointer: Pointer) -> str:
        """Returns the cursor that says what a press here would do."""
        self.resting = pointer
        self.hovering.send(key := board.card_at(*board.camera.to_board(pointer.x, pointer.y)))
        claim = self._claim(board, pointer)
        return claim.cursor.replace("grabbing", "grab") if claim else "pointer" if key else ""

    def leave(self) -> None:
        self.resting = None
        self.hovering.send(None)

    def release(self, pointer: Pointer) -> None:
        if self._down.pop(pointer.id, None) and self.gesture:
            gesture, self.gesture = self.gesture, None
            gesture.finish(pointer)

    def cancel(self) -> None:
        self.gesture = None
        self._down.clear()

    def _claim(self, board: Board, pointer: Pointer) -> Gesture | None:
        return next(filter(None, (tool(board, pointer) for tool in self.tools)), None)
