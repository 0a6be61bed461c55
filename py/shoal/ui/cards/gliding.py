"""When a board is laid out again, its cards glide from their old places to their new ones."""

from collections import defaultdict
from collections.abc import Mapping
from time import monotonic

import js

from shoal.boards.contents import MAP
from shoal.browser.dom import find
from shoal.browser.ffi import as_js
from shoal.editor.store import Diff
from shoal.model.cards import Card
from shoal.model.collages import Piece
from shoal.ui.board.surface import Surface
from shoal.ui.cards.active_board import ActiveBoard
from shoal.ui.map.colours import colour_of_item
from shoal.ui.shell.frames import eased, prefers_stillness
from shoal.ui.shell.theme import Theme, mix

SECONDS = 0.9
LANDED = 0.75  # the share of that time after which the board itself fades in
MOST_CARDS = 800  # of a large Map, an even sample flies


class Gliding:
    def __init__(self, active_board: ActiveBoard, theme: Theme) -> None:
        self._active_board, self._theme = active_board, theme
        self._flights: defaultdict[str, list[tuple[Card, Card]]] = defaultdict(list)  # by colour
        self._started: float | None = None
        active_board.store.changed.listen(self._on_diff)
        active_board.canvas.painting.listen(self._paint)

    def _on_diff(self, diff: Diff) -> None:
        active_board = self._active_board
        before = diff.before.cards if active_board.board == MAP else _cards_of(diff.before.pieces)
        if len(before) < 2 or diff.origin == "load" or not active_board.is_showing:
            return
        cards = active_board.scene.cards
        if not _is_new_layout(before, cards) or prefers_stillness():
            return
        self._flights.clear()
        self._started = None
        for key in [*cards][:: len(cards) // MOST_CARDS + 1]:
            colour = colour_of_item(active_board.store, active_board.piece(key).item)
            self._flights[colour].append((before.get(key) or cards[key], cards[key]))

    def _paint(self, surface: Surface) -> None:
        if not self._flights:
            return
        if self._started is None:
            self._started = monotonic()  # only now, since painting the new board takes a while
            find("#layer").animate(
                as_js({"opacity": [0, 0, 1], "offset": [0, LANDED, 1]}), 1000 * SECONDS
            )
        elapsed, pen = (monotonic() - self._started) / SECONDS, surface.pen
        share = eased(min(elapsed / LANDED, 1))
        surface.use_board_units()
        pen.globalAlpha = min(max((1 - elapsed) / (1 - LANDED), 0), 1)
        for colour, flights in self._flights.items():
            shapes = [
                f"M{int(a.x + (b.x - a.x) * share)} {int(a.y + (b.y - a.y) * share)}"
                f"h{b.width}v{b.height}h{-b.width}z"
                for a, b in flights
            ]
            pen.fillStyle = mix(colour, self._theme.paper, 0.55)
            pen.fill(js.Path2D.new("".join(shapes)))
        pen.globalAlpha = 1
        if elapsed >= 1:
            self._flights.clear()
        self._active_board.canvas.refresh()


def _cards_of(pieces: Mapping[str, Piece | None]) -> dict[str, Card | None]:
    return {key: piece.card if piece else None for key, piece in pieces.items()}


def _is_new_layout(before: Mapping[str, Card | None], cards: Mapping[str, Card]) -> bool:
    """Whether most cards have moved, and not all the same way as in a drag."""
    pairs = ((old, cards[key]) for key, old in before.items() if old and key in cards)
    moves = [
        (new.x - old.x, new.y - old.y) for old, new in pairs if (new.x, new.y) != (old.x, old.y)
    ]
    return 2 * len(moves) > len(cards) and len(set(moves)) > 1
