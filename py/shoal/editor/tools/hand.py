"""Turns pointer events into gestures."""

from collections.abc import Callable

from shoal.editor.board import Board
from shoal.editor.tools.gesture import Gesture, Pointer
from shoal.editor.tools.panning import Panning
from shoal.editor.tools.pinching import Pinching
from shoal.editor.tools.pointing import Pointing

# Claims a press for a tool of its own, such as a resize handle, or returns None.
Tool = Callable[[Board, Pointer], Gesture | None]


class Hand:
    def __init__(self) -> None:
        self.gesture: Gesture | None = None
        self.tools: list[Tool] = []
        self._down: dict[int, Pointer] = {}

    def press(self, board: Board, pointer: Pointer) -> None:
        self._down[pointer.id] = pointer
        if len(self._down) == 2:
            self.gesture = Pinching(board.camera, *self._down.values())
        elif pointer.pans:
            self.gesture = Panning(board.camera, pointer)
        elif len(self._down) == 1:
            claims = filter(None, (tool(board, pointer) for tool in self.tools))
            self.gesture = next(claims, None) or Pointing(board, pointer)

    def move(self, pointer: Pointer) -> None:
        if self.gesture and pointer.id in self._down:
            self._down[pointer.id] = pointer
            self.gesture = self.gesture.move(pointer)

    def release(self, pointer: Pointer) -> None:
        if self._down.pop(pointer.id, None) and self.gesture:
            gesture, self.gesture = self.gesture, None
            gesture.finish(pointer)

    def cancel(self) -> None:
        self.gesture = None
        self._down.clear()
