"""The person drags the board itself."""

from shoal.editor.camera import Camera
from shoal.editor.tools.gesture import Gesture, Pointer


class Panning(Gesture):
    cursor = "grabbing"

    def __init__(self, camera: Camera, start: Pointer) -> None:
        self._camera, self._last = camera, start

    def move(self, pointer: Pointer) -> Gesture:
        self._camera.pan(pointer.x - self._last.x, pointer.y - self._last.y)
        self._last = pointer
        return self
