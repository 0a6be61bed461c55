"""Maps a board's coordinates to the screen's."""

from math import exp

from msgspec import Struct

from shoal.model.geometry import Box, centre

MOST_ZOOM = 3.0
FIT_MARGIN = 28  # pixels
ZOOM_PER_PIXEL = 0.008  # of wheel travel
MOST_WHEEL_STEP = 35  # a mouse's notch reports 100 pixels or more, a pinch only a few
WHEEL_UNITS = (1, 16, 400)  # pixels in each of WheelEvent's modes: pixel, line, page


class Camera(Struct):
    x: float = 0  # the board's point at the middle of the screen
    y: float = 0
    zoom: float = 1
    least_zoom: float = 0.1
    width: float = 1
    height: float = 1

    @property
    def view(self) -> Box:
        return Box(*self.to_board(0, 0), self.width / self.zoom, self.height / self.zoom)

    def to_board(self, x: float, y: float) -> tuple[float, float]:
        return self.x + (x - self.width / 2) / self.zoom, self.y + (y - self.height / 2) / self.zoom

    def to_screen(self, x: float, y: float) -> tuple[float, float]:
        return (x - self.x) * self.zoom + self.width / 2, (y - self.y) * self.zoom + self.height / 2

    def pan(self, dx: float, dy: float) -> None:
        self.x -= dx / self.zoom
        self.y -= dy / self.zoom

    def zoom_at(self, x: float, y: float, factor: float) -> None:
        """The board's point under this screen point stays there."""
        held = self.to_board(x, y)
        self.zoom = min(max(self.zoom * factor, min(self.least_zoom, self.zoom)), MOST_ZOOM)
        moved_x, moved_y = self.to_screen(*held)
        self.pan(x - moved_x, y - moved_y)

    def wheel_zoom(self, x: float, y: float, pixels: float) -> None:
        step = min(max(pixels, -MOST_WHEEL_STEP), MOST_WHEEL_STEP)
        self.zoom_at(x, y, exp(-step * ZOOM_PER_PIXEL))

    def zoom_to_fit(self, box: Box) -> float:
        across = max(self.width - 2 * FIT_MARGIN, 1) / max(box.width, 1)
        down = max(self.height - 2 * FIT_MARGIN, 1) / max(box.height, 1)
        return min(across, down, 1)

    def fit(self, box: Box) -> None:
        self.x, self.y = centre(box)
        self.zoom = self.zoom_to_fit(box)

    def move_between(self, start: "Camera", end: "Camera", share: float) -> None:
        """The view's edges move evenly, so what is in both views never leaves the screen."""
        self.x = start.x + (end.x - start.x) * share
        self.y = start.y + (end.y - start.y) * share
        self.zoom = 1 / ((1 - share) / start.zoom + share / end.zoom)
