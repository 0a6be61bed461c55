"""Adds the card tools, notes, dropping at the pointer and JSON Canvas to whichever board shows."""

from collections.abc import Callable
from functools import partial

from shoal.browser.dom import find, icon
from shoal.model.boards import MAP
from shoal.ui.app import App
from shoal.ui.cards.active_board import ActiveBoard
from shoal.ui.cards.canvas_export import map_canvas
from shoal.ui.cards.card_tools import CardTools
from shoal.ui.cards.carrying import paint_carried
from shoal.ui.cards.dropping import BoardDrops
from shoal.ui.cards.gliding import Gliding
from shoal.ui.cards.help import show_help
from shoal.ui.cards.resizing import resize_tool
from shoal.ui.cards.tool_buttons import ToolButtons, tool
from shoal.ui.cards.why import WhyHere
from shoal.ui.cards.writing import Writing
from shoal.ui.library.imports import import_files
from shoal.ui.shell.keys import Keys
from shoal.ui.shell.menus import add_entry


def install(app: App) -> None:
    active_board, writing = app.active_board, app.writing
    why = WhyHere(active_board, app.details, app.theme)
    CardTools(active_board, ToolButtons(active_board, writing, why), lambda: writing.is_open)
    Gliding(active_board, app.theme)
    BoardDrops(active_board, app.painter.pictures, partial(import_files, app))
    app.board.painting.listen(partial(paint_carried, active_board, app.painter))
    app.board.router.tools.append(partial(resize_tool, active_board))
    app.map.opened.listen(lambda _: writing.edit_selected_note())
    app.exports.add("canvas", partial(map_canvas, app.store, app.stored.blobs))
    add_entry("more", "Gestures and shortcuts", partial(show_help, app.keys))
    _add_keys(app.keys, active_board, writing, why)


def _add_keys(keys: Keys, active_board: ActiveBoard, writing: Writing, why: WhyHere) -> None:
    def on_one(action: Callable[[str], None]) -> None:
        if key := active_board.scene.selection.only:
            action(key)

    def new_note() -> None:
        writing.new_note(*active_board.pointed_at())

    def can_stack() -> bool:
        return active_board.has_selection and active_board.board != MAP

    for chords, description, action in (
        ("L", "Latch or unlatch", active_board.latch),
        ("]", "Interest up", partial(active_board.show_interest, 1)),
        ("[", "Interest down", partial(active_board.show_interest, -1)),
        ("\\", "Neutral interest", partial(active_board.show_interest, 0)),
        ("E", "Edit the card's text", partial(on_one, writing.edit)),
        ("W", "Why here?", partial(on_one, why.ask)),
    ):
        keys.add(chords, description, action, lambda: active_board.has_selection)
    keys.add("F", "Bring a collage's cards to the front", active_board.bring_to_front, can_stack)
    keys.add("N", "Write a note", new_note, lambda: active_board.is_showing)
    keys.add("?", "Show this sheet", partial(show_help, keys))
    find("#board-tools").append(tool("Write a note", icon("note"), new_note))
