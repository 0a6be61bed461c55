"""The names on a collage, by which a cluster or the cool space is taken hold of."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from shoal.boards.card_index import CardIndex
from shoal.editor.camera import Camera
from shoal.editor.collage_board import SHORE
from shoal.model.cards import Card
from shoal.model.geometry import Box, centre, overlap
from shoal.ui.board.surface import Surface, font, text_width
from shoal.ui.shell.theme import Theme, mix

FACE, HEIGHT, MARGIN = font(12.5, 650), 21, 8  # pixels
LONGEST = 180


@dataclass(frozen=True)
class Tab:
    name: str
    colour: str
    keys: list[str]  # none for the cool space
    x: float = 0  # its middle, on the board
    y: float = 0

    @property
    def width(self) -> float:
        return min(text_width(self.name, FACE), LONGEST) + 2 * MARGIN

    def box(self, zoom: float) -> Box:
        width, height = self.width / zoom, HEIGHT / zoom
        return Box(self.x - width / 2, self.y - height / 2, width, height)

    def kept_on(self, board: Box, zoom: float) -> "Tab":
        """Moved in from the sides and the foot, where the window or its buttons would hide it."""
        half = self.width / zoom / 2
        x = min(max(self.x, board.x + half), board.x + board.width - half)
        return replace(self, x=x, y=min(self.y, board.y + board.height - 2 * HEIGHT / zoom))

    def is_at(self, camera: Camera, x: float, y: float) -> bool:
        return overlap(self.box(camera.zoom), Box(*camera.to_board(x, y), 0, 0))


def lay_out_tabs(
    fixed: list[Tab], tabs: list[Tab], cards: Mapping[str, Card], zoom: float, board: Box
) -> list[Tab]:
    """Above or below one of its cards, where it hides least and hits no other, or else nowhere."""
    placed, index = list(fixed), CardIndex()
    index.update(cards)
    clear = SHORE / 2 + HEIGHT / 2 / zoom
    for tab in tabs:
        own = [cards[key] for key in tab.keys]
        middle = sum(centre(card)[0] for card in own) / len(own)
        own.sort(key=lambda card: card.y + abs(centre(card)[0] - middle) / 3)
        places = [(centre(card)[0], card.y - clear) for card in own]
        places += [(centre(card)[0], card.y + card.height + clear) for card in reversed(own)]
        taken = [other.box(zoom) for other in placed]
        best: tuple[float, Tab] | None = None
        for x, y in places:
            box = (candidate := replace(tab, x=x, y=y).kept_on(board, zoom)).box(zoom)
            hidden = sum(_shared_area(box, cards[key]) for key in index.within(box))
            if (not best or hidden < best[0]) and not any(overlap(box, t) for t in taken):
                best = hidden, candidate
                if not hidden:
                    break
        if best:
            placed.append(best[1])
    return placed


def paint_tab(surface: Surface, tab: Tab, theme: Theme) -> None:
    pen, (x, y), width = surface.pen, surface.camera.to_screen(tab.x, tab.y), tab.width
    pen.beginPath()
    pen.roundRect(x - width / 2, y - HEIGHT / 2, width, HEIGHT, HEIGHT / 2)
    pen.fillStyle, pen.strokeStyle, pen.lineWidth = theme.card, mix(tab.colour, theme.paper, 0.6), 1
    pen.fill()
    pen.stroke()
    pen.font, pen.fillStyle = FACE, theme.legible(tab.colour)
    pen.fillText(tab.name, x - width / 2 + MARGIN, y + 4.5, width - 2 * MARGIN)


def _shared_area(box: Box, card: Card) -> float:
    across = min(box.x + box.width, card.x + card.width) - max(box.x, card.x)
    return across * (min(box.y + box.height, card.y + card.height) - max(box.y, card.y))
