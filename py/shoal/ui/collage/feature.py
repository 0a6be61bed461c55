"""Adds the collage view."""

from collections.abc import Iterator
from functools import partial

from shoal.browser.dom import button, el, find, on
from shoal.browser.ffi import Js
from shoal.model.collages import Source
from shoal.ui.app import App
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
from shoal.ui.shell.menus import add_entry
from shoal.ui.shell.scope import Scope


def install(app: App) -> None:
    edits, views, canvas = app.edits, app.views, app.board
    scene = CollageScene(app.store, app.theme, app.painter)
    agent = Agent(edits, scene, lambda: bool(canvas.router.gesture) or app.writing.is_open)
    chooser, overlays = CollageChooser(edits, views, scene), Overlays(edits, views, scene, agent)
    panel = CollagePanel(edits, scene, agent, chooser, overlays, LearntWords(edits, views))
    view = CollageView(scene, agent, panel, canvas, views, app.sidebar, app.details, app.selection)
    Controls(edits, app.frames, scene, agent)
    CollageGestures(app.active_board, app.writing, app.keys, scene)
    UndoFollower(edits, views, canvas, scene, chooser)

    def offer() -> Js | None:
        if not (group := app.selection.group):
            return None
        start = partial(chooser.start, Source("group", group))
        return el("section", button("Start a collage of this group", start))

    async def load_pictures() -> None:
        """Those out of view may never have been painted. The board then makes the PNG."""
        if view.is_showing():
            images = (scene.pieces[key].image for key in scene.cards)
            await app.painter.pictures.wait_for(filter(None, images))

    async def as_canvas() -> Iterator[str] | None:
        return (
            await collage_canvas(app.store, app.stored.blobs, scene) if view.is_showing() else None
        )

    async def as_poster() -> Iterator[str] | None:
        from shoal.ui.collage.poster import collage_poster

        if not view.is_showing():
            return None
        return await collage_poster(app.store, app.stored.blobs, scene, app.theme)

    app.details.add(offer, order=60)
    app.exports.add_listing(
        lambda: collage_rows(app.store, scene) if view.is_showing() else None,
        Scope.VIEW,
        lambda: scene.collage.name,
    )
    app.exports.add("png", load_pictures, Scope.VIEW)
    app.exports.add("svg", as_poster, Scope.VIEW)
    app.exports.add("canvas", as_canvas, Scope.VIEW)
    app.keys.add("P", "Play or pause the collage", agent.toggle, view.is_showing)
    app.keys.add("S", "Add one card to the collage", agent.step, view.is_showing)
    app.stored.opened.listen(lambda _: chooser.reopen())
    app.stored.opened.listen(lambda _: view.start_afresh())
    add_entry("organise", "New collage…", chooser.ask_for_new)
    on(find("[data-action=fill]"), "click", lambda _: agent.fill())
    on(
        find("[data-action=recluster]"),
        "click",
        lambda _: agent.recluster() if view.is_showing() else None,
    )
