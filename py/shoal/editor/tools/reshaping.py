"""The person drags a corner of a card, or a rectangle by its tab."""

from collections.abc import Callable

from msgspec.structs import replace

from shoal.editor.camera import Camera
from shoal.editor.tools.gesture import Gesture, Pointer
from shoal.model.cards import Card

Corner = tuple[int, int]  # 0 or 1, across and down
CORNERS: tuple[Corner, ...] = ((0, 0), (1, 0), (0, 1), (1, 1))
GRIP, TOUCH_GRIP = 7, 16  # pixels from a corner
LEAST_ON_SCREEN = 36  # pixels wide: on a smaller card the handles would leave nothing to drag
LEAST_WIDTH, LEAST_HEIGHT, LONGEST_SIDE = 80, 44, 4000


def handles(card: Card, camera: Camera) -> dict[Corner, tuple[float, float]]:
    """Where on the screen the card's corners can be taken hold of."""
    if card.width * camera.zoom < LEAST_ON_SCREEN:
        return {}
    return {
        (a, d): camera.to_screen(card.x + a * card.width, card.y + d * card.height)
        for a, d in CORNERS
    }


def corner_at(card: Card, camera: Camera, pointer: Pointer) -> Corner | None:
    grip = TOUCH_GRIP if pointer.touch else GRIP
    near = (
        c
        for c, (x, y) in handles(card, camera).items()
        if max(abs(x - pointer.x), abs(y - pointer.y)) <= grip
    )
    return next(near, None)


def corner_cursor(corner: Corner) -> str:
    return "nwse-resize" if corner[0] == corner[1] else "nesw-resize"


class Reshaping(Gesture):
    """With no corner, the whole rectangle moves."""

    def __init__(
        self,
        camera: Camera,
        start: Pointer,
        card: Card,
        corner: Corner | None,
        done: Callable[[Card], object],
    ) -> None:
        self.card = self._original = card
        self.cursor = corner_cursor(corner) if corner else "grabbing"
        self._camera, self._corner, self._done = camera, corner, done
        self._origin = camera.to_board(start.x, start.y)

    def move(self, pointer: Pointer) -> Gesture:
        x, y = self._camera.to_board(pointer.x, pointer.y)
        dx, dy, card = round(x - self._origin[0]), round(y - self._origin[1]), self._original
        if self._corner is None:
            self.card = replace(card, x=card.x + dx, y=card.y + dy)
        else:
            left, width = _stretched(card.x, card.width, dx, self._corner[0], LEAST_WIDTH)
            top, height = _stretched(card.y, card.height, dy, self._corner[1], LEAST_HEIGHT)
            self.card = replace(card, x=left, y=top, width=width, height=height)
        return self

    def finish(self, pointer: Pointer) -> None:
        self.move(pointer)
        if self.card != self._original:
            self._done(self.card)


def _stretched(start: int, length: int, by: int, is_far_end: int, least: int) -> tuple[int, int]:
    stretched = min(max(length + (by if is_far_end else -by), least), LONGEST_SIDE)
    return start if is_far_end else start + length - stretched, stretched
