"""The Map's kept layer: regions, and cards as specks or in full."""

from collections.abc import Callable
from collections.abc import Set as AbstractSet
from functools import lru_cache

import js

from shoal.browser.ffi import Js
from shoal.editor.map.regions import Atlas, Region
from shoal.editor.store import Store
from shoal.model.cards import CARD_WIDTH
from shoal.model.geometry import overlap
from shoal.model.items import Item
from shoal.ui.board.card_painter import CardPainter
from shoal.ui.board.marks import rectangles
from shoal.ui.board.surface import Surface
from shoal.ui.map.colours import colour_of_group, colour_of_item
from shoal.ui.shell.theme import Theme, mix

TEXT_ZOOM = 0.36  # from here in, cards show their text
LEAST_SPECK = 7  # pixels wide; smaller ones would only shimmer
LEAST_SUBREGION = 26  # pixels across, for its border to be drawn
SHORE = 170  # how far a region's colour reaches past its outline
DIMMED = 0.3  # opacity of the cards that a search did not find


@lru_cache(maxsize=8192)
def shape_of(region: Region) -> Js:
    return js.Path2D.new(region.outline)


class Ground:
    def __init__(self, store: Store, atlas: Atlas, theme: Theme, painter: CardPainter) -> None:
        self.lit: AbstractSet[str] | None = None
        self.is_hidden: Callable[[Item], bool] = lambda item: False
        self._store, self._atlas, self._theme, self._painter = store, atlas, theme, painter
        self._specks: dict[str, Js] = {}  # by group
        self._lit_shape: Js = None

    def forget(self) -> None:
        self._specks.clear()
        self._lit_shape = None

    def light(self, item_ids: AbstractSet[str] | None) -> None:
        self.lit, self._lit_shape = item_ids, None

    def shows(self, item_id: str) -> bool:
        return not self.is_hidden(self._store.library.items[item_id])

    def paint(self, surface: Surface) -> None:
        surface.use_board_units()
        view, zoom = surface.camera.view.grown(SHORE), surface.camera.zoom
        regions = [region for region in self._atlas.regions.values() if overlap(region.box, view)]
        self._paint_regions(surface, regions)
        if zoom >= TEXT_ZOOM:
            self._paint_borders(surface, regions)
            self._paint_cards(surface)
            return
        if zoom * CARD_WIDTH >= LEAST_SPECK:
            self._paint_specks(surface.pen, regions)
        self._paint_borders(surface, regions)

    def _paint_regions(self, surface: Surface, regions: list[Region]) -> None:
        pen, theme = surface.pen, self._theme
        pen.lineJoin, pen.lineWidth = "round", SHORE
        tops = [region for region in regions if len(region.path) == 1]
        for region in tops:
            pen.fillStyle = pen.strokeStyle = theme.tint(colour_of_group(self._store, region.group))
            pen.stroke(shape_of(region))
            pen.fill(shape_of(region))

    def _paint_borders(self, surface: Surface, regions: list[Region]) -> None:
        pen, theme, zoom = surface.pen, self._theme, surface.camera.zoom
        pen.lineWidth = 1 / zoom  # a hairline is the one stroke that is quick to draw
        for region in regions:
            depth = len(region.path) - 1
            if depth and region.side * zoom >= LEAST_SUBREGION * depth**2:
                colour = colour_of_group(self._store, region.group)
                pen.strokeStyle = mix(colour, theme.paper, 0.62 if depth == 1 else 0.42)
                pen.stroke(shape_of(region))

    def _paint_specks(self, pen: Js, regions: list[Region]) -> None:
        tree, cards = self._store.tree, self._store.library.cards
        # A small group may hold no block of its own, so go by the top groups that are in view.
        in_view = {region.path[0] for region in regions}
        for group, path in tree.paths.items():
            if tree.filed[group] and (not path or path[0] in in_view or not self._has_region(path)):
                if group not in self._specks:
                    shown = [cards[i] for i in tree.filed[group] if i in cards and self.shows(i)]
                    self._specks[group] = js.Path2D.new(rectangles(shown))
                pen.fillStyle = mix(colour_of_group(self._store, group), self._theme.paper, 0.36)
                pen.fill(self._specks[group])

    def _has_region(self, path: tuple[str, ...]) -> bool:
        return path[0] in self._atlas.regions

    def paint_lit(self, surface: Surface) -> None:
        """From afar, and over the kept layer, so that a search need not paint that again."""
        if self.lit:
            if self._lit_shape is None:
                cards = self._store.library.cards
                shown = [cards[key] for key in self.lit if key in cards and self.shows(key)]
                self._lit_shape = js.Path2D.new(rectangles(shown))
            surface.use_board_units()
            pen = surface.pen
            pen.fillStyle = pen.strokeStyle = self._theme.accent
            pen.lineWidth = 1 / surface.camera.zoom
            pen.fill(self._lit_shape)
            pen.stroke(self._lit_shape)

    def _paint_cards(self, surface: Surface) -> None:
        library, pen = self._store.library, surface.pen
        for item_id in sorted(filter(self.shows, self._atlas.index.within(surface.camera.view))):
            if self.lit is not None:
                pen.globalAlpha = 1 if item_id in self.lit else DIMMED
            colour = colour_of_item(self._store, item_id)
            self._painter.paint(pen, library.cards[item_id], library.items[item_id], colour)
        pen.globalAlpha = 1
