"""Adds the card tools, notes, dropping at the pointer and their keys to both boards."""

from collections.abc import Callable
from functools import partial

import js

from shoal.browser.dom import find, icon, is_typing, on
from shoal.browser.ffi import Js
from shoal.browser.files import transferred
from shoal.editor.commands.dropping import put_at
from shoal.model.boards import MAP
from shoal.protocol.jobs.imports import Imported
from shoal.ui.app import App
from shoal.ui.cards.active_board import ActiveBoard
from shoal.ui.cards.card_tools import CardTools
from shoal.ui.cards.carrying import paint_carried
from shoal.ui.cards.gliding import Gliding
from shoal.ui.cards.help import show_help
from shoal.ui.cards.resizing import resize_tool
from shoal.ui.cards.tool_buttons import ToolButtons, tool
from shoal.ui.cards.why import Why
from shoal.ui.cards.writing import Writing
from shoal.ui.library.imports import import_files
from shoal.ui.shell.menus import add_entry


class Editing:
    def __init__(self, app: App) -> None:
        self.active_board = active_board = ActiveBoard(app)
        self.writing, self._why, self._app = Writing(active_board), Why(active_board), app
        CardTools(
            active_board,
            ToolButtons(active_board, self.writing, self._why),
            lambda: self.writing.is_open,
        )
        Gliding(active_board)
        app.board.painting.listen(partial(paint_carried, active_board))
        app.board.router.tools.append(partial(resize_tool, active_board))
        app.map.opened.listen(lambda _: self.edit_note())
        find("#board-tools").append(tool("Write a note", icon("note"), self.new_note))
        add_entry("more", "Gestures and shortcuts", partial(show_help, app.keys))
        on(app.board.element, "drop", self._on_drop)
        on(js.document, "paste", self._on_paste, capture=True)
        self._add_keys()

    def edit_note(self) -> bool:
        """Returns whether the selected card is a note."""
        key = self.active_board.scene.selection.only
        if key and self._app.library.items[self.active_board.piece(key).item].kind == "note":
            self.writing.edit(key)
        return self.writing.is_open

    def new_note(self) -> None:
        self.writing.new_note(*self.active_board.pointed_at())

    def _add_keys(self) -> None:
        active_board, keys = self.active_board, self._app.keys

        def on_one(action: Callable[[str], None]) -> None:
            if key := active_board.scene.selection.only:
                action(key)

        for chords, description, action in (
            ("L", "Latch or unlatch", active_board.latch),
            ("]", "Interest up", partial(active_board.show_interest, 1)),
            ("[", "Interest down", partial(active_board.show_interest, -1)),
            ("\\", "Neutral interest", partial(active_board.show_interest, 0)),
            ("E", "Edit the card's text", partial(on_one, self.writing.edit)),
            ("W", "Why here?", partial(on_one, self._why.ask)),
        ):
            keys.add(chords, description, action, lambda: active_board.has_selection)
        keys.add("N", "Write a note", self.new_note, lambda: active_board.is_showing)
        keys.add("?", "Show this sheet", partial(show_help, keys))

    def _on_drop(self, event: Js) -> None:
        self._import_at(
            event,
            event.dataTransfer,
            *self.active_board.scene.camera.to_board(event.offsetX, event.offsetY),
        )

    def _on_paste(self, event: Js) -> None:
        if self.active_board.is_showing and not is_typing(event):
            self._import_at(event, event.clipboardData, *self.active_board.pointed_at())

    def _import_at(self, event: Js, transfer: Js, x: float, y: float) -> None:
        library = self._app.library

        def arrange(imported: Imported) -> None:
            known, board = library.items | imported.changes.items, self.active_board.board
            items = [item for item_id in imported.ids if (item := known.get(item_id))]
            if library.items or board != MAP:  # an empty Map has no places yet
                imported.changes.update(put_at(library, board, items, x, y))

        event.preventDefault()
        import_files(self._app, transferred(transfer), arrange)
