"""The board's kept picture. While the camera moves it is stretched instead of painted again."""

import js
from msgspec.structs import replace

from shoal.browser.ffi import Js
from shoal.editor.camera import Camera
from shoal.ui.board.scene import Scene
from shoal.ui.board.surface import Surface

OVERSCAN = 140  # pixels painted beyond each edge, for a pan to reveal
MOST_STRETCH = 2.2
MOST_SHRINK = 0.6


class Layer:
    def __init__(self, canvas: Js) -> None:
        self._canvas = canvas
        self._painted: Camera | None = None

    def discard(self) -> None:
        self._painted = None

    def show(self, scene: Scene) -> bool:
        """Returns whether what is on the screen is exact."""
        camera = scene.camera
        wide = replace(
            camera, width=camera.width + 2 * OVERSCAN, height=camera.height + 2 * OVERSCAN
        )
        painted = self._painted
        if painted is None or not _serves(painted, wide):
            painted = self._painted = wide
            style = self._canvas.style
            style.width, style.height = f"{wide.width}px", f"{wide.height}px"
            scene.paint(Surface.blank(self._canvas, wide, js.devicePixelRatio))
        x, y = camera.to_screen(*painted.to_board(0, 0))
        scale = camera.zoom / painted.zoom
        self._canvas.style.transform = f"translate({x:.2f}px, {y:.2f}px) scale({scale})"
        return painted == wide


def _serves(painted: Camera, wanted: Camera) -> bool:
    if (painted.width, painted.height) != (wanted.width, wanted.height):
        return False
    if painted.zoom != wanted.zoom:
        return MOST_SHRINK < wanted.zoom / painted.zoom < MOST_STRETCH
    return max(abs(painted.x - wanted.x), abs(painted.y - wanted.y)) * wanted.zoom < OVERSCAN
