"""What the canvas needs of a board, beyond what the tools do."""

from collections.abc import Iterator
from typing import Protocol

from shoal.editor.board import Board
from shoal.model.geometry import Box
from shoal.ui.board.surface import Surface


class Scene(Board, Protocol):
    @property
    def extent(self) -> Box | None:
        """What Fit shows and PNG exports."""

    def prepare(self) -> bool:
        """Do a part of any long work that painting needs, and say whether all is done."""

    def paint(self, surface: Surface) -> Iterator[bool]:
        """The layer that is kept, in short steps. After each: could it be shown as it stands?"""

    def paint_over(self, surface: Surface) -> None:
        """What is drawn on every frame, in front. It must be cheap."""
