"""Painting a collage: its sheet, cool space, clusters, heat and cards."""

from collections import Counter
from collections.abc import Iterator
from math import floor, log

import js
from msgspec.structs import replace

from shoal.browser.ffi import Js, as_js
from shoal.editor.collage_board import SHORE, CollageBoard
from shoal.editor.store import Store
from shoal.model.cards import PLAIN, Card
from shoal.model.collages import Piece
from shoal.model.geometry import centre, overlap
from shoal.model.interest import INTEREST
from shoal.ui.board.card_painter import CardPainter
from shoal.ui.board.lettering import font_size
from shoal.ui.board.marks import paint_handles, rectangles
from shoal.ui.board.surface import Surface
from shoal.ui.collage.tabs import Tab, lay_out_tabs, paint_tab
from shoal.ui.map.colours import colour_of_item
from shoal.ui.shell.theme import Theme, mix

COOL_SPACE = "Your space"
COOL_INSET = 16  # pixels from its top edge to the middle of its name
LEAST_TYPE = 10  # pixels on the screen
HEADLINE_LINES = 3.7  # a card's height over its type's size from afar, so large cards speak louder
TEXT_ZOOM = 0.14  # further out, letters are too small to show even as a texture
TAB_STEP = 1.15  # of the zoom, between two layouts of the names
SEAM = 10  # the width of a cluster's ground that no neighbour's may cover
DASHES = 7  # pixels


class CollageScene(CollageBoard):
    def __init__(self, store: Store, theme: Theme, painter: CardPainter) -> None:
        super().__init__(store)
        self.heat: Js | None = None  # a canvas, with a pixel for each cell
        self._store, self._theme, self._painter = store, theme, painter
        self._tabs: tuple[float, list[Tab]] | None = None  # with the zoom that they are for
        self.changed.listen(lambda _: setattr(self, "_tabs", None))

    def tabs(self, zoom: float) -> list[Tab]:
        zoom = TAB_STEP ** floor(log(zoom, TAB_STEP))
        if not self._tabs or self._tabs[0] != zoom:
            named = [
                Tab(c.name, self._colour(keys), keys) for c, keys in self.shown_clusters().items()
            ]
            self._tabs = (
                zoom,
                lay_out_tabs(
                    self._cool_tabs(zoom), named, self.cards, zoom, self.extent or self.collage.box
                ),
            )
        return self._tabs[1]

    def prepare(self) -> bool:
        return True

    def paint(self, surface: Surface) -> Iterator[bool]:
        surface.use_board_units()
        self._paint_sheet(surface)
        if not self.heat:
            self._paint_clusters(surface)
        view, marks = surface.camera.view, INTEREST.get(self._library)
        blank = self._paint_blanks(surface) if surface.camera.zoom < TEXT_ZOOM else {}
        for key, card in self.cards.items():
            if overlap(card, view) and key not in blank:
                piece = self.pieces[key]
                self._paint_card(surface, card, piece)
                if mark := marks.get(piece.element_key):
                    self._painter.paint_interest(surface.pen, card, mark.level)
                yield False
        if self.heat:
            surface.pen.drawImage(self.heat, *self.collage.box)

    def paint_over(self, surface: Surface) -> None:
        surface.use_screen_units()
        is_export = surface.camera is not self.camera
        if self.collage.has_cool_space and not is_export:
            paint_handles(surface, self.collage.cool_space, self._theme)
        for tab in self.tabs(surface.camera.zoom):
            if tab.keys or not is_export:
                paint_tab(surface, tab, self._theme)

    def _paint_card(self, surface: Surface, card: Card, piece: Piece) -> None:
        """From afar a card gives all its room to its headline, in type that can still be read."""
        item, colour = self._library.items[piece.item], colour_of_item(self._store, piece.item)
        zoom, is_passage = surface.camera.zoom, bool(piece.passage)
        has_picture = piece.image and self._painter.pictures.get(piece.image, for_export=False)
        if has_picture or font_size(card, is_passage) * zoom >= LEAST_TYPE:
            self._painter.paint(surface.pen, card, item, colour, piece)
            return
        words = f"{item.title} {item.text}" if item.kind == "note" else piece.text or item.label
        size = min(max(LEAST_TYPE / zoom, card.height / HEADLINE_LINES), card.height * 0.7)
        self._painter.paint_title(
            surface.pen, card, replace(item, title=words), colour, round(size)
        )
        self._painter.paint_latch(surface.pen, card)

    def _cool_tabs(self, zoom: float) -> list[Tab]:
        cool = self.collage.cool_space
        tab = Tab(COOL_SPACE, self._theme.faint, [], centre(cool)[0], cool.y + COOL_INSET / zoom)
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
        pen.fillStyle, pen.strokeStyle = self._theme.card, self._theme.faint + "66"
        pen.lineWidth = 0.5 / surface.camera.zoom
        pen.fill(shape)
        pen.stroke(shape)
        return blank

    def _paint_sheet(self, surface: Surface) -> None:
        pen, theme, pixel = surface.pen, self._theme, 1 / surface.camera.zoom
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
        pen, theme = surface.pen, self._theme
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
        colours = Counter(colour_of_item(self._store, self.pieces[key].item) for key in keys)
        return colours.most_common(1)[0][0]
