"""One press of the pointer, from down to up."""

from msgspec import Struct


class Pointer(Struct, frozen=True):
    x: float  # on the screen, from the canvas's corner
    y: float
    id: int = 0
    shift: bool = False
    touch: bool = False
    pans: bool = False  # the middle button


class Gesture:
    """A gesture changes the library only in `finish`, so dropping it cancels it."""

    cursor = ""

    def move(self, pointer: Pointer) -> "Gesture":
        """Returns the gesture that carries on: this one, or what it has turned into."""
        return self

    def finish(self, pointer: Pointer) -> None:
        pass
