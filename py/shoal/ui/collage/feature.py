"""Adds the collage view."""

from collections.abc import Iterator
from functools import partial

from shoal.browser.dom import button, el, find, on
from shoal.browser.ffi import Js
from shoal.editor.selection import Selection
from shoal.model.collages import Source
from shoal.ui.board.canvas import BoardCanvas
from shoal.ui.board.card_painter import CardPainter
from shoal.ui.cards.active_board import ActiveBoard
from shoal.ui.cards.writing import Writing
from shoal.ui.collage.agent import Agent
from shoal.ui.collage.chooser import CollageChooser
from shoal.ui.collage.controls import Controls
from shoal.ui.collage.exports import collage_canvas, collage_rows
from shoal.ui.collage.gestures import CollageGestures
from shoal.ui.collage.learnt_words import LearntWords
from shoal.ui.collage.overlays import Overlays
from shoal.ui.collage.panel import CollagePanel
from shoal.ui.collage.scene import CollageScene
from shoal.ui.collage.undoing import UndoFollower
from shoal.ui.collage.view import CollageView
from shoal.ui.shell.edits import Edits
from shoal.ui.shell.exports import Exports
from shoal.ui.shell.frames import Frames
from shoal.ui.shell.keys import Keys
from shoal.ui.shell.menus import add_entry
from shoal.ui.shell.panels import Details, Sidebar
from shoal.ui.shell.scope import Scope
from shoal.ui.shell.theme import Theme
from shoal.ui.shell.views import Views
from shoal.ui.storage.stored_library import StoredLibrary


def install_collage(
    edits: Edits,
    selection: Selection,
    views: Views,
    keys: Keys,
    frames: Frames,
    theme: Theme,
    sidebar: Sidebar,
    details: Details,
    exports: Exports,
    stored: StoredLibrary,
    painter: CardPainter,
    canvas: BoardCanvas,
    active_board: ActiveBoard,
    writing: Writing,
) -> None:
    scene = CollageScene(edits.store, theme, painter)
    agent = Agent(edits, scene, lambda: bool(canvas.router.gesture) or writing.is_open)
    chooser, overlays = CollageChooser(edits, views, scene), Overlays(edits, views, scene, agent)
    panel = CollagePanel(edits, scene, agent, chooser, overlays, LearntWords(edits, views))
    view = CollageView(scene, agent, panel, canvas, views, sidebar, details, selection)
    Controls(edits, frames, scene, agent)
    CollageGestures(active_board, writing, keys, scene)
    UndoFollower(edits, views, canvas, scene, chooser)

    def offer() -> Js | None:
        if not (group := selection.group):
            return None
        start = partial(chooser.start, Source("group", group))
        return el("section", button("Start a collage of this group", start))

    async def load_pictures() -> None:
        """Those out of view may never have been painted. The board then makes the PNG."""
        if view.is_showing():
            images = (scene.pieces[key].image for key in scene.cards)
            await painter.pictures.wait_for(filter(None, images))

    async def as_canvas() -> Iterator[str] | None:
        return await collage_canvas(edits.store, stored.blobs, scene) if view.is_showing() else None

    async def as_poster() -> Iterator[str] | None:
        from shoal.ui.collage.poster import collage_poster

        if not view.is_showing():
            return None
        return await collage_poster(edits.store, stored.blobs, scene, theme)

    details.add(offer, order=60)
    exports.add_listing(
        lambda: collage_rows(edits.store, scene) if view.is_showing() else None,
        Scope.VIEW,
        lambda: scene.collage.name,
    )
    exports.add("png", load_pictures, Scope.VIEW)
    exports.add("svg", as_poster, Scope.VIEW)
    exports.add("canvas", as_canvas, Scope.VIEW)
    keys.add("P", "Play or pause the collage", agent.toggle, view.is_showing)
    keys.add("S", "Add one card to the collage", agent.step, view.is_showing)
    stored.opened.listen(lambda _: chooser.reopen())
    stored.opened.listen(lambda _: view.start_afresh())
    add_entry("organise", "New collage…", chooser.ask_for_new)
    on(find("[data-action=fill]"), "click", lambda _: agent.fill())
    on(
        find("[data-action=recluster]"),
        "click",
        lambda _: agent.recluster() if view.is_showing() else None,
    )
