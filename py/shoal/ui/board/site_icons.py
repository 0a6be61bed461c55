"""A link's icon on a canvas: the one that came in its file, or else a letter. None is fetched."""

import asyncio
from contextlib import suppress
from functools import lru_cache

import js
from pyodide.ffi import JsException

from shoal.browser.ffi import Js
from shoal.editor.icons import icon_of, letter_of
from shoal.editor.signal import Signal
from shoal.model.items import Item
from shoal.model.library import Library
from shoal.ui.board.surface import font
from shoal.ui.shell.theme import Theme, mix

SIDE = 40  # pixels of a letter's tile


class SiteIcons:
    def __init__(self, library: Library, loaded: Signal[None]) -> None:
        self._library, self._loaded = library, loaded
        self._pictures: dict[str, Js] = {}  # None until it is decoded, and if it cannot be
        self._decoding: set[asyncio.Future[None]] = set()

    def picture(self, item: Item, colour: str, theme: Theme) -> Js:
        if item.icon not in self._pictures and (address := icon_of(self._library, item)):
            self._pictures[item.icon] = None
            self._decoding.add(task := asyncio.ensure_future(self._decode(item.icon, address)))
            task.add_done_callback(self._finish)
        paper, ink = mix(colour, theme.card, 0.52), mix(colour, theme.ink, 0.2)
        return self._pictures.get(item.icon) or _tile(letter_of(item), paper, ink)

    async def _decode(self, key: str, address: str) -> None:
        image = js.Image.new()
        image.src = address
        with suppress(JsException):
            await image.decode()
            self._pictures[key] = image

    def _finish(self, task: "asyncio.Future[None]") -> None:
        self._decoding.remove(task)
        if not self._decoding:
            self._loaded.send(None)


@lru_cache(maxsize=1024)
def _tile(letter: str, paper: str, ink: str) -> Js:
    canvas = js.OffscreenCanvas.new(SIDE, SIDE)
    pen = canvas.getContext("2d")
    pen.fillStyle = paper
    pen.roundRect(0, 0, SIDE, SIDE, SIDE / 4.5)
    pen.fill()
    pen.font, pen.textAlign, pen.textBaseline = font(SIDE * 0.62, 600), "center", "middle"
    pen.fillStyle = ink
    pen.fillText(letter, SIDE / 2, SIDE * 0.54)
    return canvas.transferToImageBitmap()
