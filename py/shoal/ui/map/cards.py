"""The Map's cards: dots from afar, then icons, then titles, then in full."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Set
from functools import cache, partial
from itertools import islice

import js

from shoal.browser.ffi import Js
from shoal.editor.map.atlas import Atlas
from shoal.editor.map.lenses import Legend
from shoal.editor.map.regions import Continent
from shoal.editor.store import Store
from shoal.model.cards import CARD_HEIGHT, Card
from shoal.model.geometry import Box, centre, overlap
from shoal.model.items import Item
from shoal.ui.board.card_painter import CardPainter
from shoal.ui.board.surface import Surface
from shoal.ui.map.colours import colour_of_group, legend_colours
from shoal.ui.shell.theme import NO_GROUP, Theme, mix

DOT_ZOOM = 0.032  # further out, dots would only shimmer
ICON_ZOOM = 0.14
TEXT_ZOOM = 0.36
FULL_ZOOM = 0.72
DOT, LEAST_DOT, MOST_DOT = 52, 3, 6  # in the board's units; and pixels, for a dot that must be seen
MOST_ICON = 20  # pixels
DOTTED_BLOCKS = 100  # in one step of painting
BRIEF_TYPE = 10.5  # pixels
DIMMED = 0.3  # opacity of the cards that a search did not find


class MapCards:
    def __init__(self, store: Store, atlas: Atlas, theme: Theme, painter: CardPainter) -> None:
        self.lit: Set[str] | None = None
        self.legend: Legend | None = None
        self.is_hidden: Callable[[Item], bool] = lambda item: False
        self._store, self._atlas, self._theme, self._painter = store, atlas, theme, painter
        self._dots: dict[tuple[Continent, int], dict[str, Js]] = {}  # each step's, by colour
        self._lit_dots: Js = None

    def forget(self) -> None:
        self._dots.clear()
        self._lit_dots = None

    def light(self, item_ids: Set[str] | None) -> None:
        self.lit, self._lit_dots = item_ids, None

    def shows(self, item_id: str) -> bool:
        return not self.is_hidden(self._store.library.items[item_id])

    def stacking(self, item_id: str) -> tuple[bool, str]:
        """Sorts from the bottom up. A card that the person enlarged is latched."""
        return self._store.library.cards[item_id].latched, item_id

    def paint(self, surface: Surface, is_covered: Callable[[Box], bool]) -> Iterator[None]:
        """In short steps. `is_covered` says whether a label lies over a box of the screen."""
        surface.use_board_units()
        zoom = surface.camera.zoom
        if zoom >= TEXT_ZOOM:
            yield from self._paint_cards(surface)
        elif zoom >= ICON_ZOOM and not self.legend:
            yield from self._paint_icons(surface, is_covered)
        elif zoom >= DOT_ZOOM or self.legend:
            yield from self._paint_dots(surface)

    def paint_lit(self, surface: Surface) -> None:
        """From afar, and over the kept layer, so that a search need not paint that again."""
        if self.lit:
            self._lit_dots = self._lit_dots or self._dots_of(self.lit)
            surface.use_board_units()
            width = max(1.6 * DOT, (LEAST_DOT + 1) / surface.camera.zoom)
            _stroke_dots(surface.pen, self._lit_dots, self._theme.accent, width)

    def _paint_dots(self, surface: Surface) -> Iterator[None]:
        zoom = surface.camera.zoom
        for by_colour in self._dots_in(surface.camera.view):
            for colour, dots in by_colour.items():
                if self.legend and colour != NO_GROUP:
                    _stroke_dots(surface.pen, dots, colour, max(1.7 * DOT, LEAST_DOT / zoom))
                elif zoom >= DOT_ZOOM:
                    faint = mix(colour, self._theme.paper, 0.62)
                    _stroke_dots(surface.pen, dots, faint, min(DOT, MOST_DOT / zoom))
            yield

    def _dots_in(self, view: Box) -> Iterator[dict[str, Js]]:
        for continent in self._atlas.continents.values():
            if not overlap(continent.box, view):
                continue
            for start in range(0, len(continent.blocks), DOTTED_BLOCKS):
                if (step := (continent, start)) not in self._dots:
                    by_colour, colour_of = defaultdict(list), self._colouring()
                    for block in islice(continent.blocks, start, start + DOTTED_BLOCKS):
                        for key in self._atlas.index.blocks.get(block, ()):
                            by_colour[colour_of(key)].append(key)
                    self._dots[step] = {c: self._dots_of(keys) for c, keys in by_colour.items()}
                yield self._dots[step]

    def _paint_icons(self, surface: Surface, is_covered: Callable[[Box], bool]) -> Iterator[None]:
        camera, library, colour_of = surface.camera, self._store.library, self._colouring()
        side, draw = round(min(CARD_HEIGHT * camera.zoom, MOST_ICON)), surface.pen.drawImage
        surface.use_screen_units()
        for key in filter(self.shows, self._atlas.index.within(camera.view)):
            x, y = camera.to_screen(*centre(library.cards[key]))
            box = Box(round(x - side / 2), round(y - side / 2), side, side)
            if not is_covered(box):
                draw(self._painter.icon(library.items[key], colour_of(key)), *box)
                yield

    def _paint_cards(self, surface: Surface) -> Iterator[None]:
        library, pen, zoom = self._store.library, surface.pen, surface.camera.zoom
        colour_of = self._colouring()
        in_view = filter(self.shows, self._atlas.index.within(surface.camera.view))
        for key in sorted(in_view, key=self.stacking):
            if self.lit is not None or self.legend:
                is_found = self.lit is None or key in self.lit
                is_classed = not self.legend or key in self.legend.classes
                pen.globalAlpha = 1 if is_found and is_classed else DIMMED
            card, item = library.cards[key], library.items[key]
            if zoom >= FULL_ZOOM or card.height > CARD_HEIGHT:
                self._painter.paint(pen, card, item, colour_of(key))
            else:
                self._painter.paint_title(pen, card, item, colour_of(key), round(BRIEF_TYPE / zoom))
            yield
        pen.globalAlpha = 1

    def _colouring(self) -> Callable[[str], str]:
        if not self.legend:
            group_of, colour_of = (
                self._store.tree.group_of,
                cache(partial(colour_of_group, self._store)),
            )
            return lambda key: colour_of(group_of(key))
        colours, classes = [*legend_colours(self.legend), NO_GROUP], self.legend.classes
        return lambda key: colours[classes.get(key, -1)]

    def _dots_of(self, item_ids: Iterable[str]) -> Js:
        """Lines of no length, which round caps turn into dots: one call draws them all."""
        cards = self._store.library.cards
        shown = (cards[key] for key in item_ids if key in cards and self.shows(key))
        return js.Path2D.new("".join(map(_dot, shown)))


def _dot(card: Card) -> str:
    """Somewhere along the card, since a grid of dots would read as stripes."""
    along = (card.x * 0.0137 + card.y * 0.0291) ** 2 % 1
    return f"M{card.x + int(card.width * (0.15 + 0.7 * along))} {card.y + card.height // 2}h1"


def _stroke_dots(pen: Js, dots: Js, colour: str, width: float) -> None:
    pen.strokeStyle, pen.lineWidth, pen.lineCap = colour, width, "round"
    pen.stroke(dots)
