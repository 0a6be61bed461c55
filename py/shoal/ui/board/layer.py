"""The board's kept picture. It is stretched while the next is painted, a little on each frame."""

from collections.abc import Iterator
from time import monotonic

import js
from msgspec.structs import replace

from shoal.browser.dom import el
from shoal.browser.ffi import Js
from shoal.editor.camera import Camera
from shoal.ui.board.scene import Scene
from shoal.ui.board.surface import Surface

OVERSCAN = 140  # pixels painted beyond each edge, for a pan to reveal
# How far the camera may leave a picture: the least and the most zoom, and pixels of a pan.
FRESH = 0.88, 1.4, OVERSCAN / 3  # beyond this the next picture is begun
USABLE = 0.62, 2.4, 1.5 * OVERSCAN  # beyond this the next takes its place, even if it lacks detail
MOVING_SECONDS, OVERDUE_SECONDS, STILL_SECONDS = 0.007, 0.01, 0.04  # of painting in one frame


class _Painting:
    def __init__(self, scene: Scene, surface: Surface) -> None:
        self.camera, self.ratio = surface.camera, surface.ratio
        self.is_finished = self.is_presentable = False
        self._steps: Iterator[bool] = scene.paint(surface)

    def go_on(self, seconds: float) -> None:
        end = monotonic() + seconds
        for is_presentable in self._steps:
            if monotonic() > end:
                self.is_presentable = is_presentable
                return
        self.is_finished = True


class Layer:
    def __init__(self, element: Js) -> None:
        self._style = element.style
        self._front, self._back = el("canvas", hidden=True), el("canvas", hidden=True)
        self._shown: _Painting | None = None
        self._next: _Painting | None = None
        self._is_stale = True
        self._wanted = Camera()
        element.append(self._front, self._back)

    @property
    def is_blank(self) -> bool:
        return self._shown is None

    @property
    def is_painting(self) -> bool:
        return self._next is not None

    @property
    def is_exact(self) -> bool:
        shown = self._shown
        return shown is not None and shown.is_finished and shown.camera == self._wanted

    def discard(self) -> None:
        """The picture is out of date. It stays until the next is ready."""
        self._is_stale, self._next = True, None

    def clear(self) -> None:
        self.discard()
        self._shown, self._front.hidden = None, True

    def show(self, scene: Scene) -> None:
        camera, shown, ratio = scene.camera, self._shown, js.devicePixelRatio
        wide = replace(
            camera, width=camera.width + 2 * OVERSCAN, height=camera.height + 2 * OVERSCAN
        )
        # A jump is worth a long frame. Steady movement is not.
        is_moving = wide != self._wanted and _is_within(USABLE, self._wanted, wide)
        self._wanted = wide
        if self._next and not (is_moving or _is_within(USABLE, self._next.camera, wide)):
            self._next = None
        is_fresh = shown and _is_within(FRESH, shown.camera, wide) and shown.ratio == ratio
        if not self._next and (self._is_stale or not is_fresh):
            self._is_stale = False
            self._next = _Painting(scene, Surface.blank(self._back, wide, ratio))
        if painting := self._next:
            is_overdue = is_moving and not (shown and _is_within(USABLE, shown.camera, wide))
            painting.go_on(
                OVERDUE_SECONDS if is_overdue else MOVING_SECONDS if is_moving else STILL_SECONDS
            )
            if painting.is_finished or (is_overdue and painting.is_presentable):
                self._swap(painting)
        if self._shown:
            painted = self._shown.camera
            (x, y), scale = camera.to_screen(*painted.to_board(0, 0)), camera.zoom / painted.zoom
            self._style.transform = f"translate({x:.2f}px, {y:.2f}px) scale({scale})"

    def _swap(self, painting: _Painting) -> None:
        self._shown, self._next = painting, None
        self._front, self._back = self._back, self._front
        self._front.hidden, self._back.hidden = False, True
        camera = painting.camera
        self._style.width, self._style.height = f"{camera.width}px", f"{camera.height}px"


def _is_within(limits: tuple[float, float, float], painted: Camera, wanted: Camera) -> bool:
    least, most, pan = limits
    if (painted.width, painted.height) != (wanted.width, wanted.height):
        return False
    if painted.zoom != wanted.zoom:
        return least < wanted.zoom / painted.zoom < most
    return max(abs(painted.x - wanted.x), abs(painted.y - wanted.y)) * wanted.zoom < pan
