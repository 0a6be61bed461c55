"""Writing on a card in place. A real text field lies over it, so input methods work."""

from collections.abc import Callable
from functools import partial
from time import time

import js

from shoal.boards.contents import MAP, collage_of, pieces_of
from shoal.browser.dom import el, on
from shoal.browser.ffi import Js, options
from shoal.editor.commands.dropping import free_card
from shoal.editor.commands.making_way import clear_of
from shoal.editor.commands.notes import add_note, reword, wording_of
from shoal.model.cards import Card
from shoal.model.geometry import Box, overlap
from shoal.ui.board.lettering import LINE_SPACING, PADDING, card_font, font_size
from shoal.ui.cards.active_board import ActiveBoard
from shoal.ui.shell.notices import notify

NOTE_WIDTH, NOTE_HEIGHT = 374, 182  # on a collage; on the Map a note takes one cell
LEGIBLE_ZOOM = 0.9
NOT_SAVED = "This tab became read-only, so this text was not saved. Copy it from here:"


class Writing:
    def __init__(self, active_board: ActiveBoard) -> None:
        self._active_board, self._canvas = active_board, active_board.canvas
        self._edits = active_board.edits
        self._arriving: list[Card] = []  # notes that wait for the worker to file them
        self._open: tuple[Card, str, Callable[[str], object]] | None = None
        self._field = el(
            "textarea", id="card-text", aria_label="Text of the card", dir="auto", hidden=True
        )
        on(self._field, "keydown", self._on_key)
        on(self._field, "blur", lambda _: self._finish())
        on(js.window, "beforeunload", self._on_leave)
        self._edits.in_hand.finishers.append(self._finish)
        self._canvas.view.append(self._field)
        self._canvas.painting.listen(lambda _: self._follow())

    @property
    def is_open(self) -> bool:
        return self._open is not None

    def wording(self, key: str) -> str | None:
        piece = self._active_board.piece(key)
        return wording_of(piece, self._edits.library.items[piece.item])

    def edit(self, key: str) -> None:
        if (text := self.wording(key)) is None:
            return
        piece = self._active_board.piece(key)

        def save(text: str) -> None:
            self._edits.edit("Edit text", lambda library: reword(library, piece, text))

        self._start(self._active_board.scene.cards[key], text, save)

    def edit_selected_note(self) -> None:
        key = self._active_board.scene.selection.only
        if key and self._edits.library.items[self._active_board.piece(key).item].kind == "note":
            self.edit(key)

    def new_note(self, x: float, y: float) -> None:
        """At this point, or as near to it as the note hides no card."""
        self._finish()
        board, library = self._active_board.board, self._edits.library
        if board == MAP:
            card = free_card([*library.cards.values(), *self._arriving], x, y, Card(0, 0))
        else:
            taken = [piece.card for piece in pieces_of(library, board).values() if piece.card]
            left, top = round(x - NOTE_WIDTH / 2), round(y - NOTE_HEIGHT / 2)
            wanted = Card(left, top, NOTE_WIDTH, NOTE_HEIGHT)
            card = clear_of(collage_of(library, board), wanted, taken + self._arriving)

        def save(text: str) -> None:
            self._arriving.append(card)
            command = partial(add_note, board=board, text=text, card=card, now=time())
            saved = self._edits.reorganise("Note", command)
            saved.add_done_callback(lambda _: self._arriving.remove(card))

        self._start(card, "", save)

    def _start(self, card: Card, text: str, save: Callable[[str], object]) -> None:
        self._finish()
        if reason := self._edits.store.read_only:
            notify(reason, is_error=True)
            return
        camera = self._active_board.scene.camera
        if camera.zoom < LEGIBLE_ZOOM / 2 or not overlap(card, camera.view):
            self._canvas.fly_to(Box(card.x, card.y, card.width, card.height), LEGIBLE_ZOOM)
        self._open, style = (card, text, save), self._field.style
        style.font = card_font(card, font_size(card), 400)
        style.lineHeight, style.padding = str(LINE_SPACING), f"{PADDING}px"
        style.width, style.height = f"{card.width}px", f"{card.height}px"
        self._field.value, self._field.hidden = text, False
        self._follow()
        self._field.focus(options(preventScroll=True))
        self._canvas.refresh()

    def _follow(self) -> None:
        if self._open:
            camera, card = self._active_board.scene.camera, self._open[0]
            x, y = camera.to_screen(card.x, card.y)
            self._field.style.transform = f"translate({x}px, {y}px) scale({camera.zoom})"

    def _on_key(self, event: Js) -> None:
        is_done = event.key == "Escape" or (
            event.key == "Enter" and (event.ctrlKey or event.metaKey)
        )
        if is_done and not event.isComposing:
            event.preventDefault()
            self._canvas.element.focus()

    def _on_leave(self, event: Js) -> None:
        if self._open and self._field.value.strip() != self._open[1]:
            event.preventDefault()  # the browser asks, which gives the text time to be saved
            self._finish()

    def _finish(self) -> None:
        """However the field is left, what was typed is kept. Undo takes it back."""
        if self._open:
            (_, before, save), self._open = self._open, None
            text, self._field.hidden = self._field.value.strip(), True
            if text and text != before:
                if self._edits.store.read_only:  # another tab has taken over
                    notify(NOT_SAVED, el("p", text, dir="auto"), is_error=True)
                else:
                    save(text)
            self._canvas.refresh()
