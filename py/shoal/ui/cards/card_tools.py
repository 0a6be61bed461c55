"""What is known of a card and what can be done to it, beside the hovered or selected cards."""

import asyncio
from collections.abc import Callable

from shoal.browser.dom import el, fill, on
from shoal.browser.ffi import Js
from shoal.editor.commands.cards import Cards
from shoal.language.wording import counted, day
from shoal.model.geometry import bounds, overlap
from shoal.ui.cards.active_board import ActiveBoard
from shoal.ui.cards.tool_buttons import ToolButtons

HOVER_SECONDS = 0.4  # so that passing over cards, or from one to its tools, changes nothing
GAP = 8  # pixels, to the cards and to the window's edge
MOST_CARDS = 2000  # a larger selection is a matter for the details panel


class CardTools:
    def __init__(
        self, active_board: ActiveBoard, buttons: ToolButtons, is_writing: Callable[[], bool]
    ) -> None:
        self._active_board, self._buttons, self._is_writing = active_board, buttons, is_writing
        self._hovered: str | None = None
        self._shown: object = None
        self._timer: asyncio.TimerHandle | None = None
        self._element = el(
            "div",
            id="card-tools",
            class_="floating",
            role="group",
            aria_label="Card tools",
            aria_live="polite",
            hidden=True,
        )
        board = active_board.canvas
        board.view.append(self._element)
        board.painting.listen(lambda _: self._update())
        board.router.hovering.listen(self._hover_soon)
        on(self._element, "pointerenter", lambda _: self._hover_soon(self._hovered))
        on(board.element, "pointerdown", lambda _: self._hover(None))
        buttons.changed.listen(lambda _: self._rebuild())
        active_board.store.changed.listen(
            lambda diff: None if diff.origin == "agent" else self._rebuild()
        )

    def _hover_soon(self, key: str | None) -> None:
        if self._timer:
            self._timer.cancel()
        if key != self._hovered:
            self._timer = asyncio.get_running_loop().call_later(HOVER_SECONDS, self._hover, key)

    def _hover(self, key: str | None) -> None:
        self._hovered = key
        self._hover_soon(key)
        self._active_board.canvas.refresh()

    def _rebuild(self) -> None:
        self._shown = None
        self._active_board.canvas.refresh()

    def _update(self) -> None:
        active_board, element = self._active_board, self._element
        selected, camera = active_board.scene.selection.keys, active_board.scene.camera
        keys = [self._hovered] if self._hovered and self._hovered not in selected else selected
        is_busy = active_board.canvas.router.gesture or self._is_writing() or len(keys) > MOST_CARDS
        cards = {} if is_busy else active_board.cards(keys)
        box = bounds(cards.values())
        element.hidden = not (box and overlap(box, camera.view))
        if not box or element.hidden:
            return
        if self._shown != (active_board.board, cards.keys()):
            self._shown = active_board.board, set(cards)
            _refill(element, self._facts(cards), *self._buttons.rows(cards))
        width, height = element.offsetWidth, element.offsetHeight
        x, top = camera.to_screen(box.x + box.width / 2, box.y)
        y = top - height - GAP if top - height > 7 * GAP else top + box.height * camera.zoom + GAP
        x = max(GAP, min(x - width / 2, camera.width - width - GAP))
        element.style.translate = f"{x:.0f}px {min(y, camera.height - height - 7 * GAP):.0f}px"

    def _facts(self, cards: Cards) -> Js:
        if len(cards) > 1:
            return el("p", el("b", counted(len(cards), "card")))
        piece, store = self._active_board.piece(*cards), self._active_board.store
        item, tree = store.library.items[piece.item], store.tree
        source = item.source or item.kind.capitalize()
        origin = () if item.kind == "record" else (", ".join(item.authors[:2]), day(item.date))
        facts = (source, *origin, tree.name(tree.group_of(item.id)))
        facts_line = " · ".join(filter(None, (*facts, ", ".join(item.tags[:4]))))
        return el("p", el("b", item.label, dir="auto"), el("small", facts_line))


def _refill(element: Js, *children: Js) -> None:
    """Replace its content, and keep a keyboard's place among the buttons."""
    focused = element.querySelector(":focus")
    fill(element, *children)
    if focused and (same := element.querySelector(f'[aria-label="{focused.ariaLabel}"]')):
        same.focus()
