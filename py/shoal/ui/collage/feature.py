"""Adds the collage view, and the editing that both boards share."""

from functools import partial

from shoal.browser.dom import button, el, find, on
from shoal.browser.ffi import Js
from shoal.model.collages import Source
from shoal.ui.app import App
from shoal.ui.cards.feature import Editing
from shoal.ui.collage.agent import Agent
from shoal.ui.collage.chooser import CollageChooser
from shoal.ui.collage.controls import Controls
from shoal.ui.collage.exports import board_canvas, collage_rows
from shoal.ui.collage.gestures import CollageGestures
from shoal.ui.collage.overlays import Overlays
from shoal.ui.collage.panel import CollagePanel
from shoal.ui.collage.scene import CollageScene
from shoal.ui.shell.menus import add_entry
from shoal.ui.shell.panels import is_narrow

TAB = "Collage"


def install(app: App) -> None:
    _CollageView(app)


class _CollageView:
    def __init__(self, app: App) -> None:
        self._app, board, editing = app, app.board, Editing(app)
        self._scene = scene = CollageScene(app)
        self._agent = agent = Agent(
            app, scene, lambda: bool(board.router.gesture) or editing.writing.is_open
        )
        self._choosing = CollageChooser(app, scene)
        self._panel = CollagePanel(app, scene, self._choosing, Overlays(app, scene, agent))
        Controls(app, scene, agent)
        CollageGestures(editing, scene)
        app.views.add("collage", board.view, partial(board.show, scene))
        app.views.changed.listen(lambda _: self._on_view())
        app.sidebar.add_tab(
            TAB, self._panel.element, lambda: self._is_showing() or app.views.open("collage")
        )
        app.details.add(self._offer, order=60)
        app.exports.add_listing(partial(collage_rows, editing.active_board, scene))
        app.exports.add("png", self._load_pictures)
        app.exports.add("canvas", partial(board_canvas, editing.active_board, scene))
        app.keys.add("P", "Play or pause the collage", agent.toggle, self._is_showing)
        app.keys.add("S", "Add one card to the collage", agent.step, self._is_showing)
        add_entry("organise", "New collage…", self._choosing.ask_for_new)
        on(find("[data-action=fill]"), "click", lambda _: agent.fill())
        on(
            find("[data-action=recluster]"),
            "click",
            lambda _: agent.recluster() if self._is_showing() else None,
        )
        scene.changed.listen(lambda _: board.repaint() if board.scene is scene else None)
        scene.switched.listen(lambda _: self._on_switch())
        app.stored.opened.listen(lambda _: self._on_switch())

    def _is_showing(self) -> bool:
        return self._app.views.current == "collage"

    def _on_switch(self) -> None:
        self._agent.waiting = None
        self._agent.pause()
        self._app.board.keep_fitted(self._scene)
        self._panel.show()

    def _on_view(self) -> None:
        sidebar = self._app.sidebar
        if not self._is_showing():
            self._agent.pause()
            self._scene.selection.select()
            if self._panel.element.offsetParent:
                sidebar.show("Groups")
        elif sidebar.is_open and not is_narrow():
            sidebar.show(TAB)

    async def _load_pictures(self) -> None:
        """Those out of view may never have been painted. The board then makes the PNG."""
        if self._is_showing():
            images = (self._scene.pieces[key].image for key in self._scene.cards)
            await self._app.painter.pictures.wait_for(filter(None, images))

    def _offer(self) -> Js | None:
        if not (group := self._app.selection.group):
            return None
        start = partial(self._choosing.start, Source("group", group))
        return el("section", button("Start a collage of this group", start))
