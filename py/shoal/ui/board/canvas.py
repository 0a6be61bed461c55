"""Shows a scene on `#board`, and moves its camera."""

import asyncio
from time import monotonic

import js
from msgspec.structs import replace
from pyodide.ffi import create_proxy

from shoal.browser.dom import el, find
from shoal.browser.ffi import Js
from shoal.editor.camera import Camera
from shoal.editor.signal import Signal
from shoal.editor.tools.pointer_router import PointerRouter
from shoal.model.geometry import Box
from shoal.ui.board.layer import Layer
from shoal.ui.board.marks import paint_marks
from shoal.ui.board.scene import Scene
from shoal.ui.board.surface import Surface, png_of
from shoal.ui.shell.frames import UNFINISHED, Frames, eased, prefers_stillness
from shoal.ui.shell.theme import Theme

REST_SECONDS = 0.09  # without movement, before the stretched layer is painted afresh
FLIGHT_SECONDS = 0.3
FURTHEST_OUT = 0.6  # of the zoom that fits everything
PNG_SIDE = 4096  # the most that every browser's canvas allows
PNG_RATIO = 2


class BoardCanvas:
    def __init__(self, scene: Scene, frames: Frames, theme: Theme) -> None:
        self.element = find("#board")
        self.view = find("#board-view")
        self.scene = scene
        self.router = PointerRouter()
        self.painting: Signal[Surface] = Signal()  # on every frame, for marks of others' own
        self._frames, self._theme = frames, theme
        self._layer = Layer(find("#layer"))
        self._rest: asyncio.TimerHandle | None = None
        self._flight: tuple[float, Camera, Camera] | None = None
        self._fitted: dict[Scene, Camera | None] = {}  # while the person has not moved the camera
        self._least_fitted: dict[Scene, float] = {}
        theme.changed.listen(lambda _: self.repaint())
        js.ResizeObserver.new(create_proxy(lambda *_: self.refresh())).observe(self.view)

    def show(self, scene: Scene) -> None:
        if scene is not self.scene:
            self._layer.clear()
        self.scene, self._flight = scene, None
        self.router.cancel()
        self.repaint()

    def repaint(self) -> None:
        """The scene's content has changed."""
        self._layer.discard()
        self.refresh()

    def refresh(self) -> None:
        """Only the camera, the selection or a gesture has."""
        self._frames.request(self._draw)

    def keep_fitted(self, scene: Scene, least_zoom: float = 0) -> None:
        """Show all of a scene, even as it or the window changes, until the camera is moved."""
        self._fitted[scene], self._least_fitted[scene] = None, least_zoom
        self.refresh()

    def fly_to(self, box: Box | None, least_zoom: float = 0) -> None:
        if box is not None:
            target = replace(self.scene.camera)
            target.fit(box)
            target.zoom = max(target.zoom, least_zoom)
            started = monotonic() - (FLIGHT_SECONDS if prefers_stillness() else 0)
            self._flight = started, replace(self.scene.camera), target
            self._fitted.pop(self.scene, None)
            self.refresh()

    def zoom_by(self, factor: float) -> None:
        camera = self.scene.camera
        camera.zoom_at(camera.width / 2, camera.height / 2, factor)
        self.refresh()

    async def png(self, scene: Scene) -> Js:
        box = (scene.extent or scene.camera.view).grown(60)
        scale = min(1, PNG_SIDE / PNG_RATIO / max(box.width, box.height))
        camera = Camera(width=box.width * scale, height=box.height * scale)
        camera.fit(box)
        camera.zoom = scale
        surface = Surface.blank(canvas := el("canvas"), camera, PNG_RATIO)
        surface.pen.fillStyle = self._theme.paper
        surface.pen.fillRect(0, 0, canvas.width, canvas.height)
        for _ in scene.paint(surface):
            pass
        scene.paint_over(surface)
        return await png_of(canvas)

    def _draw(self) -> object:
        if not self.view.clientWidth:
            return None
        if not (scene := self.scene).prepare():
            return UNFINISHED
        self._aim(scene.camera)
        if self._rest:
            self._rest.cancel()
        if self._layer.is_blank and not scene.extent:
            return None
        self._layer.show(scene)
        if self._layer.is_blank:
            return UNFINISHED
        if not (self._layer.is_exact or self._layer.is_painting):
            self._rest = asyncio.get_running_loop().call_later(REST_SECONDS, self.repaint)
        surface = Surface.blank(self.element, scene.camera, js.devicePixelRatio)
        scene.paint_over(surface)
        paint_marks(surface, scene, self.router.gesture, self._theme)
        self.painting.send(surface)
        return UNFINISHED if self._layer.is_painting else None

    def _aim(self, camera: Camera) -> None:
        if self._fitted.get(self.scene) not in (None, camera):
            del self._fitted[self.scene]
        camera.width, camera.height = self.view.clientWidth, self.view.clientHeight
        if extent := self.scene.extent:
            camera.least_zoom = camera.zoom_to_fit(extent) * FURTHEST_OUT
            if self.scene in self._fitted:
                camera.fit(extent)
                camera.zoom = max(camera.zoom, self._least_fitted[self.scene])
                self._fitted[self.scene] = replace(camera)
        if self._flight:
            started, start, target = self._flight
            share = min((monotonic() - started) / FLIGHT_SECONDS, 1)
            camera.move_between(start, target, eased(share))
            self._flight = self._flight if share < 1 else None
            self.refresh()
