"""The pictures on cards, loaded when they are first painted."""

import asyncio
from collections.abc import Iterable

import js
from pyodide.ffi import JsException

from shoal.browser.blobs import Blobs
from shoal.browser.ffi import Js
from shoal.browser.site_access import has_site_access
from shoal.editor.signal import Signal
from shoal.model.collages import is_on_web
from shoal.model.geometry import Box, centre
from shoal.model.library import Library
from shoal.model.settings import WEB_IMAGES
from shoal.ui.board.site_icons import SiteIcons

MOST_KEPT = 1200  # more than a board shows at once, or painting would load them for ever
PATIENCE = 10  # seconds that an export waits for pictures
FEATHER = 0.22  # of a blended picture's width and height, over which it fades out
FEATHERED_SIDE = 640  # pixels


class Picture:
    def __init__(self, element: Js) -> None:
        self.element = element
        self._feathered: tuple[float, Js] | None = None

    @property
    def ratio(self) -> float:
        """Its width over its height. An SVG may have neither."""
        width, height = self.element.naturalWidth, self.element.naturalHeight
        return float(width / height) if width and height else 1

    def placed_in(self, room: Box, *, is_whole: bool = False) -> Box:
        """Where to draw all of it so that it fits the room, or else fills it.

        Drawing a part instead would go wrong for an SVG that has no size of its own.
        """
        width = (min if is_whole else max)(room.width, room.height * self.ratio)
        (x, y), height = centre(room), width / self.ratio
        return Box(x - width / 2, y - height / 2, width, height)

    def feathered(self, width: float, height: float) -> Js:
        """Alpha-blended: clear at its edges, so that it melts into whatever lies beneath."""
        if not self._feathered or self._feathered[0] != width / height:
            side = FEATHERED_SIDE
            pen = js.OffscreenCanvas.new(side, side).getContext("2d")
            pen.scale(side / width, side / height)
            pen.drawImage(self.element, *self.placed_in(Box(0, 0, width, height)))
            pen.resetTransform()
            pen.globalCompositeOperation = "destination-in"
            for end in ((side, 0), (0, side)):
                pen.fillStyle = fade = pen.createLinearGradient(0, 0, *end)
                for stop, colour in (
                    (0, "#0000"),
                    (FEATHER, "#000"),
                    (1 - FEATHER, "#000"),
                    (1, "#0000"),
                ):
                    fade.addColorStop(stop, colour)
                pen.fillRect(0, 0, side, side)
            self._feathered = width / height, pen.canvas
        return self._feathered[1]


class Pictures:
    def __init__(self, library: Library, blobs: Blobs) -> None:
        self.loaded: Signal[None] = Signal()
        self.icons = SiteIcons(library, self.loaded)
        self._library, self._blobs = library, blobs
        self._loads: dict[str, asyncio.Future[Picture | None]] = {}

    def get(self, image: str, *, for_export: bool) -> Picture | None:
        """None while it loads, if it failed, and if it is on the web and that is not allowed."""
        loading = self._loading(image)
        picture = (
            loading.result() if loading and loading.done() and not loading.exception() else None
        )
        # A picture that its site does not share would taint the canvas, and no PNG could be made.
        return None if picture and for_export and not picture.element.crossOrigin else picture

    async def wait_for(self, images: Iterable[str]) -> None:
        if loads := [loading for image in images if (loading := self._loading(image))]:
            await asyncio.wait(loads, timeout=PATIENCE)

    def _loading(self, image: str) -> "asyncio.Future[Picture | None] | None":
        if is_on_web(image) and not WEB_IMAGES.get(self._library):
            return None
        if image not in self._loads:
            if len(self._loads) >= MOST_KEPT:
                del self._loads[next(iter(self._loads))]
            self._loads[image] = asyncio.ensure_future(self._load(image))
        return self._loads[image]

    async def _load(self, image: str) -> Picture | None:
        address = image if is_on_web(image) else await self._blobs.image_address(image)
        # With access to a site the first way is enough, and the second would send it its cookies.
        is_open = is_on_web(image) and await has_site_access()
        ways = ["anonymous"] if is_open else ["anonymous", ""]
        for sharing in ways if address else ():
            element = js.Image.new()
            if sharing:
                element.crossOrigin = sharing
            element.src = address
            try:
                await element.decode()
            except JsException:
                continue
            self.loaded.send(None)
            return Picture(element)
        return None
