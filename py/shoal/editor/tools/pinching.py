"""Two fingers zoom and pan."""

from math import hypot

from shoal.editor.camera import Camera
from shoal.editor.tools.gesture import Gesture, Pointer


class Pinching(Gesture):
    def __init__(self, camera: Camera, first: Pointer, second: Pointer) -> None:
        self._camera = camera
        self._fingers = {first.id: first, second.id: second}

    def move(self, pointer: Pointer) -> Gesture:
        if pointer.id in self._fingers:
            old_x, old_y, old_span = self._grip()
            self._fingers[pointer.id] = pointer
            x, y, span = self._grip()
            self._camera.pan(x - old_x, y - old_y)
            self._camera.zoom_at(x, y, span / old_span)
        return self

    def _grip(self) -> tuple[float, float, float]:
        a, b = self._fingers.values()
        return (a.x + b.x) / 2, (a.y + b.y) / 2, max(hypot(a.x - b.x, a.y - b.y), 1)
