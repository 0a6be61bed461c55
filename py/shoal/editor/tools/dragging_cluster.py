"""The person takes a cluster by its name: a click selects its cards, and a drag moves them all."""

from collections.abc import Iterable

from shoal.editor.board import Board
from shoal.editor.tools.dragging import Dragging
from shoal.editor.tools.gesture import Gesture, Pointer
from shoal.editor.tools.pointing import is_click


class DraggingCluster(Gesture):
    cursor = "grabbing"

    def __init__(self, board: Board, start: Pointer, keys: Iterable[str]) -> None:
        self._board, self._start, self._keys = board, start, keys

    def move(self, pointer: Pointer) -> Gesture:
        if is_click(self._start, pointer):
            return self
        self._board.selection.select(self._keys)
        return Dragging(self._board, self._start).move(pointer)

    def finish(self, pointer: Pointer) -> None:
        selection = self._board.selection
        selection.select(selection.keys.union(self._keys) if pointer.shift else self._keys)
