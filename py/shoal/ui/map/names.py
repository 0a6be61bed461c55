"""The groups' names on the Map: labels from afar, signposts among the cards."""

from functools import lru_cache
from itertools import islice
from math import ceil

import js

from shoal.browser.ffi import Js
from shoal.editor.map.labels import Label, LabelLevel, levels, place_labels
from shoal.editor.map.regions import Atlas, Region
from shoal.editor.store import Store
from shoal.model.card_index import cells_around
from shoal.model.cards import CARD_HEIGHT, CARD_WIDTH
from shoal.model.geometry import Box, overlap
from shoal.ui.board.surface import Surface, font, lines_of, text_width
from shoal.ui.map.colours import colour_of_group
from shoal.ui.map.ground import TEXT_ZOOM
from shoal.ui.shell.theme import Theme

WIDEST_IN_EMS = 7.5
LINE_SPACING = 1.15
HALO = 3  # pixels
SIGNPOST_SIZE = 24
CELLS_TRIED = 120  # for a signpost's free place


class Names:
    def __init__(self, store: Store, atlas: Atlas, theme: Theme) -> None:
        self._store, self._atlas, self._theme = store, atlas, theme
        self._levels: dict[float, list[LabelLevel]] = {}  # by the zoom that fits the Map
        self._labels: dict[float, list[Label]] = {}  # by their level's least zoom

    def forget(self) -> None:
        self._levels.clear()
        self._labels.clear()

    def level_at(self, zoom: float, fit_zoom: float) -> LabelLevel:
        if fit_zoom not in self._levels:
            self.forget()
            self._levels[fit_zoom] = levels(self._atlas.regions.values(), fit_zoom)
        return [level for level in self._levels[fit_zoom] if level.least_zoom <= zoom][-1]

    def paint_labels(self, surface: Surface, fit_zoom: float) -> None:
        camera, ratio, draw = surface.camera, surface.ratio, surface.pen.drawImage
        level = self.level_at(camera.zoom, fit_zoom)
        scale = level.least_zoom or fit_zoom
        if level.least_zoom not in self._labels:
            placed = place_labels(level, lambda region: _extent(*self._lettering(region, scale)))
            self._labels[level.least_zoom] = placed
        surface.pen.resetTransform()
        screen = Box(0, 0, camera.width, camera.height)
        for label in self._labels[level.least_zoom]:
            x, y = camera.to_screen(*label.region.anchor)
            box = Box(x - label.width / 2, y - label.height / 2, label.width, label.height)
            if label.least_zoom <= camera.zoom and overlap(box, screen):
                colour = colour_of_group(self._store, label.region.group)
                ink, halo = self._theme.legible(colour), self._theme.tint(colour)
                picture = _picture(*self._lettering(label.region, scale), ink, halo, ratio)
                draw(picture, round(box.x * ratio), round(box.y * ratio))

    def paint_signposts(self, surface: Surface) -> None:
        """Among legible cards a label would hide text, so each name takes a free cell."""
        pen, tree, face = surface.pen, self._store.tree, font(SIGNPOST_SIZE, 650)
        pen.font, pen.textAlign, pen.textBaseline = face, "center", "middle"
        taken: set[Box] = set()
        for region in self._atlas.regions.values():
            if not (tree.filed[region.group] and overlap(region.box, surface.camera.view)):
                continue
            if cell := self._free_cell(region, taken):
                taken.add(cell)
                pen.fillStyle = self._theme.legible(colour_of_group(self._store, region.group))
                lines = lines_of(tree.name(region.group), face, cell.width * 1.25, 3)
                for number, line in enumerate(lines):
                    down = (number - (len(lines) - 1) / 2) * SIGNPOST_SIZE * LINE_SPACING
                    x, y = cell.x + cell.width / 2, cell.y + cell.height / 2 + down
                    pen.fillText(line, x, y, cell.width)

    def _free_cell(self, region: Region, taken: set[Box]) -> Box | None:
        x, y = region.anchor
        for corner in islice(cells_around(x - CARD_WIDTH / 2, y - CARD_HEIGHT / 2), CELLS_TRIED):
            cell = Box(*corner, CARD_WIDTH, CARD_HEIGHT)
            if cell not in taken and not self._atlas.index.within(cell):
                return cell
        return None

    def _lettering(self, region: Region, zoom: float) -> tuple[str, int]:
        """Larger regions have larger names."""
        size = min(max(round(8.5 + min(zoom, TEXT_ZOOM) * region.side / 22), 11), 18)
        return self._store.tree.name(region.group), size


@lru_cache(maxsize=4096)
def _lines(name: str, size: int) -> list[str]:
    face = font(size, 650)
    longest_word = max((text_width(word, face) for word in name.split()), default=0)
    width = min(max(size * WIDEST_IN_EMS, longest_word), size * WIDEST_IN_EMS * 1.8)
    return lines_of(name, face, width, 3)


def _extent(name: str, size: int) -> tuple[float, float]:
    lines = _lines(name, size)
    width = max(text_width(line, font(size, 650)) for line in lines)
    return width + 2 * HALO + 2, len(lines) * size * LINE_SPACING + 2 * HALO


@lru_cache(maxsize=1024)
def _picture(name: str, size: int, ink: str, halo: str, ratio: float) -> Js:
    """Outlined text is slow to draw, and labels are drawn on every frame."""
    width, height = _extent(name, size)
    canvas = js.OffscreenCanvas.new(ceil(width * ratio), ceil(height * ratio))
    pen = canvas.getContext("2d")
    pen.scale(ratio, ratio)
    pen.font, pen.textAlign, pen.textBaseline = font(size, 650), "center", "middle"
    pen.fillStyle, pen.strokeStyle, pen.lineWidth, pen.lineJoin = ink, halo, 2 * HALO, "round"
    for draw in (pen.strokeText, pen.fillText):
        for number, line in enumerate(_lines(name, size)):
            draw(line, width / 2, HALO + (number + 0.54) * size * LINE_SPACING)
    return canvas.transferToImageBitmap()
