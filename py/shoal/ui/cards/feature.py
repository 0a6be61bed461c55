"""Adds the card tools, notes, dropping at the pointer and JSON Canvas to whichever board shows."""

from collections.abc import Callable, Iterator
from functools import partial

from shoal.boards.contents import MAP
from shoal.browser.dom import find, icon
from shoal.editor.edits import Edits
from shoal.ui.board.card_painter import CardPainter
from shoal.ui.cards.active_board import ActiveBoard
from shoal.ui.cards.card_tools import CardTools
from shoal.ui.cards.carrying import paint_carried
from shoal.ui.cards.dropping import BoardDrops
from shoal.ui.cards.gliding import Gliding
from shoal.ui.cards.help import show_help
from shoal.ui.cards.resizing import resize_tool
from shoal.ui.cards.tool_buttons import ToolButtons, tool
from shoal.ui.cards.why import WhyHere
from shoal.ui.cards.writing import Writing
from shoal.ui.library.importer import Importer
from shoal.ui.map.scene import MapScene
from shoal.ui.shell.keys import Keys
from shoal.ui.shell.menus import add_entry
from shoal.ui.shell.shell import Shell
from shoal.ui.storage.stored_library import StoredLibrary


def install_cards(
    edits: Edits,
    shell: Shell,
    stored: StoredLibrary,
    importer: Importer,
    painter: CardPainter,
    map_scene: MapScene,
    active_board: ActiveBoard,
    writing: Writing,
) -> None:
    async def as_canvas() -> Iterator[str]:
        from shoal.ui.cards.canvas_export import map_canvas

        return await map_canvas(edits.store, stored.blobs)

    board, keys = active_board.canvas, shell.keys
    why = WhyHere(active_board, shell.details, shell.theme)
    CardTools(active_board, ToolButtons(active_board, writing, why), lambda: writing.is_open)
    Gliding(active_board, shell.theme)
    BoardDrops(active_board, painter.pictures, importer.import_files)
    board.painting.listen(partial(paint_carried, active_board, painter))
    board.router.tools.append(partial(resize_tool, active_board))
    map_scene.opened.listen(lambda _: writing.edit_selected_note())
    shell.exports.add("canvas", as_canvas)
    add_entry("more", "Gestures and shortcuts", partial(show_help, keys))
    _add_keys(keys, active_board, writing, why)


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
