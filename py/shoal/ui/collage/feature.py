"""Adds the collage view. The rest of the package loads when it is first used."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from shoal.browser.dom import button, el, find, on
from shoal.browser.ffi import Js
from shoal.editor.edits import Edits
from shoal.editor.lazy import Lazy
from shoal.editor.selection import Selection
from shoal.editor.store import Diff
from shoal.model.collages import COLUMN_WIDTH, ROW_HEIGHT, PoolSource
from shoal.ui.board.card_painter import CardPainter
from shoal.ui.board.input import ARROWS
from shoal.ui.cards.active_board import ActiveBoard
from shoal.ui.cards.writing import Writing
from shoal.ui.shell.keys import Keys
from shoal.ui.shell.menus import add_entry
from shoal.ui.shell.scope import Scope
from shoal.ui.shell.shell import Shell
from shoal.ui.shell.views import COLLAGE_VIEW
from shoal.ui.storage.stored_library import StoredLibrary

if TYPE_CHECKING:
    from shoal.ui.collage.view import CollageView


def install_collage(
    edits: Edits,
    shell: Shell,
    selection: Selection,
    stored: StoredLibrary,
    painter: CardPainter,
    active_board: ActiveBoard,
    writing: Writing,
) -> None:
    views, canvas, tab = shell.views, active_board.canvas, el("div", id="collage-panel")

    @Lazy
    def view() -> "CollageView":
        from shoal.ui.collage.exports import add_collage_exports
        from shoal.ui.collage.scene import CollageScene
        from shoal.ui.collage.view import CollageView

        scene = CollageScene(edits.store, shell.theme, painter)
        made = CollageView(shell, selection, scene, active_board, writing, tab, show_tab)
        add_collage_exports(edits.store, shell, stored.blobs, painter.pictures, scene)
        stored.opened.listen(lambda _: made.reopen())
        return made

    def is_showing() -> bool:
        return views.current == COLLAGE_VIEW

    def offer() -> Js | None:
        if not (group := selection.group):
            return None
        source = PoolSource("group", group)
        start = button("Start a collage of this group", lambda: view().chooser.start(source))
        return el("section", start)

    def recluster(_: Js) -> None:
        if is_showing():
            view().agent.recluster()

    def on_diff(diff: Diff) -> None:
        """Restoring an item in any view may bring back its cards, which must then find room."""
        if diff.origin != "load" and (diff.after.pieces or diff.after.collages):
            view()

    show_tab = shell.sidebar.add_tab(
        "Collage", tab, lambda: is_showing() or views.open(COLLAGE_VIEW), order=70
    )
    views.add(COLLAGE_VIEW, canvas.view, lambda: canvas.show(view().scene))
    views.changed.listen(lambda _: is_showing() and view())
    edits.store.changed.listen(on_diff)
    shell.details.add(offer, order=60)
    add_entry("organise", "New collage…", lambda: view().chooser.ask_for_new())
    on(find("[data-action=fill]"), "click", lambda _: view().agent.fill())
    on(find("[data-action=recluster]"), "click", recluster)
    _add_keys(shell.keys, view, is_showing)


def _add_keys(
    keys: Keys, view: Callable[[], "CollageView"], is_showing: Callable[[], bool]
) -> None:
    def nudge(dx: int, dy: int) -> None:
        view().gestures.move(-dx * COLUMN_WIDTH, -dy * ROW_HEIGHT)

    def can_nudge() -> bool:
        return is_showing() and view().gestures.can_nudge()

    keys.add("P", "Play or pause the collage", lambda: view().agent.toggle(), is_showing)
    keys.add("S", "Add one card to the collage", lambda: view().agent.step(), is_showing)
    for name, way in ARROWS.items():
        moving = "Move a collage's selected cards"
        keys.add(f"Arrow{name}", moving, partial(nudge, *way), can_nudge, Scope.SELECTION)
    walking = "Select a collage's next or previous card"
    keys.add(".", walking, lambda: view().gestures.walk(1), is_showing)
    keys.add(",", walking, lambda: view().gestures.walk(-1), is_showing)
