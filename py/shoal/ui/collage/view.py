"""What follows from opening the collage view, from leaving it, and from selecting in it."""

from shoal.editor.selection import Selection
from shoal.ui.board.canvas import BoardCanvas
from shoal.ui.collage.agent import Agent
from shoal.ui.collage.panel import CollagePanel
from shoal.ui.collage.scene import CollageScene
from shoal.ui.shell.panels import Details, Sidebar, is_narrow
from shoal.ui.shell.views import Views

VIEW = "collage"
LEGIBLE_ZOOM = 0.21  # on a small screen a collage opens no further out, and shows only a part


class CollageView:
    def __init__(
        self,
        scene: CollageScene,
        agent: Agent,
        panel: CollagePanel,
        canvas: BoardCanvas,
        views: Views,
        sidebar: Sidebar,
        details: Details,
        selection: Selection,
    ) -> None:
        self._scene, self._agent, self._panel, self._canvas = scene, agent, panel, canvas
        self._views, self._sidebar, self._details = views, sidebar, details
        self._selection = selection
        self._was_showing = self._had_details = False
        self._size = scene.collage.box
        views.add(VIEW, canvas.view, lambda: canvas.show(scene))
        views.changed.listen(lambda _: self._on_view())
        self._show_tab = sidebar.add_tab(
            "Collage", panel.element, lambda: self.is_showing() or views.open(VIEW), order=70
        )
        scene.changed.listen(lambda _: self._on_change())
        scene.switched.listen(lambda _: self.start_afresh())
        scene.selection.changed.listen(lambda _: self._share_selection())

    def is_showing(self) -> bool:
        return self._views.current == VIEW

    def start_afresh(self) -> None:
        self._agent.waiting = None
        self._agent.pause()
        self._canvas.keep_fitted(self._scene, LEGIBLE_ZOOM)
        self._panel.show()

    def _on_change(self) -> None:
        if self._size != self._scene.collage.box:
            self._size = self._scene.collage.box
            self._canvas.keep_fitted(self._scene, LEGIBLE_ZOOM)
        if self._canvas.scene is self._scene:
            self._canvas.repaint()

    def _on_view(self) -> None:
        """The details make room for the board: a card's tools say what they would."""
        sidebar, details = self._sidebar, self._details
        if self.is_showing():
            if not self._was_showing:
                self._had_details = details.is_open and not is_narrow()
                details.set_open(False)
            if sidebar.is_open and not is_narrow():
                self._show_tab()
        elif self._was_showing:
            self._agent.pause()
            self._scene.selection.select()
            if self._had_details:
                details.set_open(True)
            if self._panel.element.offsetParent:
                sidebar.show_first()
        self._was_showing = self.is_showing()

    def _share_selection(self) -> None:
        """The details panel describes the items that the selected cards come from."""
        if self.is_showing():
            scene = self._scene
            self._selection.select(scene.pieces[key].item for key in scene.selection.keys)
            self._details.refresh()
            self._canvas.refresh()
