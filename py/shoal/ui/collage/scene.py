"""Painting a collage: its sheet, cool space, clusters, heat and cards."""

from collections import Counter

import js

from shoal.browser.ffi import Js, as_js
from shoal.editor.collage_board import SHORE, CollageBoard
from shoal.model.cards import PLAIN, Card
from shoal.model.geometry import centre, overlap
from shoal.model.interest import INTEREST
from shoal.ui.app import App
from shoal.ui.board.marks import paint_handles, rectangles
from shoal.ui.board.surface import Surface
from shoal.ui.collage.tabs import Tab, lay_out_tabs, paint_tab
from shoal.ui.map.colours import colour_of_item
from shoal.ui.shell.theme import mix

COOL_SPACE = "Your space"
COOL_INSET = 16  # pixels from its top edge to the middle of its name
TEXT_ZOOM = 0.18  # further out, letters are too small to show even as a texture
SEAM = 10  # the width of a cluster's ground that no neighbour's may cover
DASHES = 7  # pixels


class CollageScene(CollageBoard):
    def __init__(self, app: App) -> None:
        super().__init__(app.store)
        self.heat: Js | None = None  # a canvas, with a pixel for each cell
        self._app = app
        self._tabs: tuple[float, list[Tab]] | None = None  # with the zoom that they are for
        self.changed.listen(lambda _: setattr(self, "_tabs", None))

    def tabs(self, zoom: float) -> list[Tab]:
        if not self._tabs or self._tabs[0] != zoom:
            named = [
                Tab(c.name, self._colour(keys), keys) for c, keys in self.shown_clusters().items()
            ]
            self._tabs = zoom, lay_out_tabs(self._cool_tabs(zoom), named, self.cards, zoom)
        return self._tabs[1]

    def paint(self, surface: Surface) -> None:
        surface.use_board_units()
        self._paint_sheet(surface)
        if not self.heat:
            self._paint_clusters(surface)
        app, view, marks = self._app, surface.camera.view, INTEREST.get(self._app.library)
        blank = self._paint_blanks(surface) if surface.camera.zoom < TEXT_ZOOM else {}
        for key, card in self.cards.items():
            if overlap(card, view) and key not in blank:
                piece = self.pieces[key]
                colour = colour_of_item(app.store, piece.item)
                app.painter.paint(surface.pen, card, app.library.items[piece.item], colour, piece)
                if mark := marks.get(piece.element_key):
                    app.painter.paint_interest(surface.pen, card, mark.level)
        if self.heat:
            surface.pen.drawImage(self.heat, *self.collage.box)

    def paint_over(self, surface: Surface) -> None:
        surface.use_screen_units()
        is_export = surface.camera is not self.camera
        if self.collage.has_cool_space and not is_export:
            paint_handles(surface, self.collage.cool_space, self._app.theme)
        for tab in self.tabs(surface.camera.zoom):
            if tab.keys or not is_export:
                paint_tab(surface, tab, self._app.theme)

    def _cool_tabs(self, zoom: float) -> list[Tab]:
        cool = self.collage.cool_space
        tab = Tab(
            COOL_SPACE, self._app.theme.faint, [], centre(cool)[0], cool.y + COOL_INSET / zoom
        )
        return [tab] if self.collage.has_cool_space else []

    def _paint_blanks(self, surface: Surface) -> dict[str, Card]:
        """The cards that hold nothing but words, all at once and without them."""
        blank = {
            key: card
            for key, card in self.cards.items()
            if card.style == PLAIN
            and not (card.latched or self.pieces[key].image or self.pieces[key].by_person)
        }
        pen, shape = surface.pen, js.Path2D.new(rectangles([*blank.values()]))
        pen.fillStyle, pen.strokeStyle = self._app.theme.card, self._app.theme.faint + "66"
        pen.lineWidth = 0.5 / surface.camera.zoom
        pen.fill(shape)
        pen.stroke(shape)
        return blank

    def _paint_sheet(self, surface: Surface) -> None:
        pen, theme, pixel = surface.pen, self._app.theme, 1 / surface.camera.zoom
        pen.beginPath()
        pen.roundRect(*self.collage.box.grown(SHORE + SEAM), SHORE + SEAM)
        pen.fillStyle = mix(theme.card, theme.paper, 0.55)
        pen.strokeStyle = theme.line
        pen.lineWidth = pixel
        pen.fill()
        pen.stroke()
        if self.collage.has_cool_space:
            shape = js.Path2D.new(rectangles([self.collage.cool_space]))
            pen.fillStyle, pen.strokeStyle = theme.accent + "0d", theme.accent + "99"
            pen.fill(shape)
            pen.setLineDash(as_js([DASHES * pixel]))
            pen.stroke(shape)
            pen.setLineDash(as_js([]))

    def _paint_clusters(self, surface: Surface) -> None:
        """Wide strokes round a cluster's cards run together into its ground and outline."""
        pen, theme = surface.pen, self._app.theme
        shapes = [
            (self._colour(keys), js.Path2D.new(rectangles([self.cards[key] for key in keys])))
            for keys in self.shown_clusters().values()
        ]
        pen.lineJoin = "round"
        for width, strength in (
            (2 * SHORE + 2 / surface.camera.zoom, 0.6),
            (2 * SHORE, 0.22),
            (SEAM, 0.22),
        ):
            for colour, shape in shapes:
                pen.lineWidth, pen.strokeStyle = width, mix(colour, theme.paper, strength)
                pen.stroke(shape)
                pen.fillStyle = pen.strokeStyle  # it shows through a blended picture
                pen.fill(shape)

    def _colour(self, keys: list[str]) -> str:
        """That of the Map's group which most of these cards are in."""
        colours = Counter(colour_of_item(self._app.store, self.pieces[key].item) for key in keys)
        return colours.most_common(1)[0][0]
