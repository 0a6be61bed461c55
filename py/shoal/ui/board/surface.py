"""A canvas being drawn through a camera."""

from collections.abc import Callable
from functools import cache, lru_cache

import js
from msgspec import Struct

from shoal.browser.ffi import Js, once, options
from shoal.editor.camera import Camera
from shoal.editor.typesetting import wrap
from shoal.ui.shell.theme import FONT


class Surface(Struct, frozen=True):
    pen: Js  # the 2D context
    camera: Camera
    ratio: float  # device pixels to each of the screen's

    @classmethod
    def blank(cls, canvas: Js, camera: Camera, ratio: float) -> "Surface":
        """Size and clear a canvas."""
        size = max(round(camera.width * ratio), 1), max(round(camera.height * ratio), 1)
        if (canvas.width, canvas.height) != size:
            canvas.width, canvas.height = size
        pen = canvas.getContext("2d")
        pen.reset()
        return cls(pen, camera, ratio)

    def use_board_units(self) -> None:
        x, y = self.camera.to_screen(0, 0)
        scale = self.camera.zoom * self.ratio
        self.pen.setTransform(scale, 0, 0, scale, x * self.ratio, y * self.ratio)

    def use_screen_units(self) -> None:
        self.pen.setTransform(self.ratio, 0, 0, self.ratio, 0, 0)


def font(size: float, weight: int = 400) -> str:
    return f"{weight} {size:g}px {FONT}"


def text_width(text: str, face: str) -> float:
    return _measure(face)(text)


@lru_cache(maxsize=4096)
def lines_of(text: str, face: str, width: float, most_lines: int, indent: float = 0) -> list[str]:
    return wrap(text, width, most_lines, _measure(face), indent)


async def png_of(canvas: Js) -> Js:
    return await js.Promise.new(once(lambda resolve, _: canvas.toBlob(resolve, "image/png")))


class _Widths(dict[str, float]):
    def __init__(self, face: str) -> None:
        self._pen = js.OffscreenCanvas.new(1, 1).getContext("2d", options(alpha=False))
        self._pen.font = face

    def __missing__(self, character: str) -> float:
        return self.setdefault(character, self._pen.measureText(character).width)


@cache
def _measure(face: str) -> Callable[[str], float]:
    """By characters, since a call to the canvas costs more than the kerning is worth."""
    width_of = _Widths(face).__getitem__
    return lru_cache(maxsize=2048)(lambda text: sum(map(width_of, text)))
