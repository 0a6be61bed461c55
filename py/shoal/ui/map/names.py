"""Lettering on the Map: labels from afar, and signposts among the cards."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

import js

from shoal.browser.ffi import Js
from shoal.editor.map.labels import Label, Role, Wording
from shoal.model.geometry import Box, centre
from shoal.ui.board.surface import Surface, font, lines_of, text_width
from shoal.ui.shell.theme import Theme, mix

WIDEST_IN_EMS = {Role.TOP: 7.5, Role.SUBGROUP: 7.5, Role.TITLE: 11.5}
WEIGHTS = {Role.TOP: 750, Role.SUBGROUP: 600, Role.TITLE: 400}
LINE_SPACING = 1.15
HALO = 3  # pixels
SIGNPOST_SIZE = 26
SIGNPOST_FONT = font(SIGNPOST_SIZE, 700)


class Sprite(NamedTuple):
    """A label that is ready to be drawn on every frame."""

    label: Label
    picture: Js
    colour: str


def sprite(label: Label, theme: Theme, colour: str, ratio: float) -> Sprite:
    is_title = label.wording.role == Role.TITLE
    ink = mix(theme.ink, theme.card, 0.85) if is_title else theme.legible(colour)
    halo = mix(colour, theme.paper, 0.06 if is_title else 0.14)
    return Sprite(label, _picture(label.wording, ink, halo, ratio), colour)


def paint_labels(surface: Surface, sprites: Sequence[Sprite]) -> None:
    camera, ratio, pen = surface.camera, surface.ratio, surface.pen
    surface.use_screen_units()
    for label, _, colour in sprites:
        if label.is_apart:
            (x, y), (to_x, to_y) = centre(label.box(camera)), camera.to_screen(*label.anchor)
            pen.strokeStyle, pen.lineWidth = colour, 1
            pen.stroke(js.Path2D.new(f"M{x} {y}L{to_x} {to_y}"))
    pen.resetTransform()
    draw = pen.drawImage
    for label, picture, _ in sprites:
        (x, y), (dx, dy, width, height) = camera.to_screen(*label.anchor), label.offset
        if -width < x + dx < camera.width and -height < y + dy < camera.height:
            draw(picture, round((x + dx) * ratio), round((y + dy) * ratio))


def signpost_lines(name: str, cell: Box) -> list[tuple[str, float, float]]:
    """Each line with its middle."""
    lines, (x, y) = lines_of(name, SIGNPOST_FONT, cell.width * 1.3, 3), centre(cell)
    step = SIGNPOST_SIZE * LINE_SPACING
    return [(line, x, y + (n - (len(lines) - 1) / 2) * step) for n, line in enumerate(lines)]


def paint_signpost(pen: Js, name: str, cell: Box, ink: str) -> None:
    pen.font, pen.textAlign, pen.textBaseline = SIGNPOST_FONT, "center", "middle"
    pen.fillStyle = ink
    for line, x, y in signpost_lines(name, cell):
        pen.fillText(line, x, y, cell.width)


@lru_cache(maxsize=4096)
def extent(wording: Wording) -> tuple[float, float]:
    lines = _lines(wording)
    width = max(text_width(line, _face(wording)) for line in lines)
    return width + 2 * HALO + 2, len(lines) * wording.size * LINE_SPACING + 2 * HALO


def _face(wording: Wording) -> str:
    return font(wording.size, WEIGHTS[wording.role])


@lru_cache(maxsize=1024)
def _lines(wording: Wording) -> list[str]:
    text, face, usual = wording.text, _face(wording), wording.size * WIDEST_IN_EMS[wording.role]
    if wording.role == Role.TITLE:
        return lines_of(text, face, usual, 2)
    longest_word = max((text_width(word, face) for word in text.split()), default=0)
    return lines_of(text, face, min(max(usual, longest_word), usual * 1.8), 3)


@lru_cache(maxsize=1024)
def _picture(wording: Wording, ink: str, halo: str, ratio: float) -> Js:
    """Outlined text is slow to draw, and labels are drawn on every frame."""
    width, height = extent(wording)
    canvas = js.OffscreenCanvas.new(ceil(width * ratio), ceil(height * ratio))
    pen = canvas.getContext("2d")
    pen.scale(ratio, ratio)
    pen.font, pen.textAlign, pen.textBaseline = _face(wording), "center", "middle"
    pen.fillStyle, pen.strokeStyle, pen.lineWidth, pen.lineJoin = ink, halo, 2 * HALO, "round"
    marks = [pen.strokeText, pen.fillText]
    if wording.role == Role.TITLE:  # on a plate, which tells it from a name
        pen.fillStyle = halo + "e6"
        pen.roundRect(0, 0, width, height, HALO + 1)
        pen.fill()
        pen.fillStyle, marks = ink, [pen.fillText]
    for mark in marks:
        for number, line in enumerate(_lines(wording)):
            mark(line, width / 2, HALO + (number + 0.54) * wording.size * LINE_SPACING)
    return canvas.transferToImageBitmap()
