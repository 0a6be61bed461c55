"""What the pointer tools need of a board. The Map and the collages both provide it."""

from collections.abc import Iterable, Mapping
from typing import Protocol, runtime_checkable

from shoal.editor.camera import Camera
from shoal.editor.selection import Selection
from shoal.model.cards import Card
from shoal.model.geometry import Box


class Board(Protocol):
    """Points and distances are in the board's own units."""

    camera: Camera
    selection: Selection

    @property
    def cards(self) -> Mapping[str, Card]: ...

    def card_at(self, x: float, y: float) -> str | None:
        """The card that a press here takes hold of."""

    def cards_in(self, box: Box) -> Iterable[str]: ...

    def click_ground(self, x: float, y: float) -> None:
        """A click that hit no card."""

    def drop(self, dx: float, dy: float, x: float, y: float) -> None:
        """The selected cards were dragged by dx, dy and let go with the pointer at x, y."""

    def open_at(self, x: float, y: float) -> None:
        """A double click."""

    def remove_selected(self) -> None: ...


@runtime_checkable
class PieceBoard(Protocol):
    """A board whose cards are pieces with a history, where the Map's are items."""

    id: str
    step: int | None  # of the history that is showing; None is the present
