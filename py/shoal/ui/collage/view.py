"""The collage view: its parts, and what follows from opening it, leaving it and selecting in it."""

from collections.abc import Callable

from shoal.browser.ffi import Js
from shoal.editor.selection import Selection
from shoal.ui.cards.active_board import ActiveBoard
from shoal.ui.cards.writing import Writing
from shoal.ui.collage.agent import Agent
from shoal.ui.collage.chooser import CollageChooser
from shoal.ui.collage.controls import Controls
from shoal.ui.collage.gestures import CollageGestures
from shoal.ui.collage.learnt_words import LearntWords
from shoal.ui.collage.overlays import Overlays
from shoal.ui.collage.panel import CollagePanel
from shoal.ui.collage.scene import CollageScene
from shoal.ui.collage.undoing import UndoFollower
from shoal.ui.shell.panels import is_narrow
from shoal.ui.shell.shell import Shell
from shoal.ui.shell.views import COLLAGE_VIEW

LEGIBLE_ZOOM = 0.21  # on a small screen a collage opens no further out, and shows only a part


class CollageView:
    def __init__(
        self,
        shell: Shell,
        selection: Selection,
        scene: CollageScene,
        active_board: ActiveBoard,
        writing: Writing,
        tab: Js,
        show_tab: Callable[[], None],
    ) -> None:
        """`tab` is the sidebar's element for the collage's panel."""
        edits, canvas, views = active_board.edits, active_board.canvas, shell.views
        self.scene = scene
        self.agent = Agent(edits, scene, lambda: bool(canvas.router.gesture) or writing.is_open)
        self.chooser = CollageChooser(edits, views, scene)
        self.gestures = CollageGestures(active_board, writing, scene)
        overlays, words = Overlays(edits, views, scene, self.agent), LearntWords(edits, views)
        self._panel = CollagePanel(tab, edits, scene, self.agent, self.chooser, overlays, words)
        Controls(edits, shell.frames, scene, self.agent)
        UndoFollower(edits, views, canvas, scene, self.chooser)
        self._views, self._sidebar, self._details = views, shell.sidebar, shell.details
        self._canvas, self._selection, self._show_tab = canvas, selection, show_tab
        self._was_showing = self._had_details = False
        self._size = scene.collage.box
        views.changed.listen(lambda _: self._on_view())
        scene.changed.listen(lambda _: self._on_change())
        scene.switched.listen(lambda _: self._start_afresh())
        scene.selection.changed.listen(lambda _: self._share_selection())
        self.reopen()

    def reopen(self) -> None:
        """Go to the collage that was last open in this library."""
        self.chooser.reopen()
        self._start_afresh()

    def _is_showing(self) -> bool:
        return self._views.current == COLLAGE_VIEW

    def _start_afresh(self) -> None:
        self.agent.waiting = None
        self.agent.pause()
        self._canvas.keep_fitted(self.scene, LEGIBLE_ZOOM)
        self._panel.show()

    def _on_change(self) -> None:
        if self._size != self.scene.collage.box:
            self._size = self.scene.collage.box
            self._canvas.keep_fitted(self.scene, LEGIBLE_ZOOM)
        if self._canvas.scene is self.scene:
            self._canvas.repaint()

    def _on_view(self) -> None:
        """The details make room for the board: a card's tools say what they would."""
        sidebar, details = self._sidebar, self._details
        if self._is_showing():
            if not self._was_showing:
                self._had_details = details.is_open and not is_narrow()
                details.set_open(False)
            if sidebar.is_open and not is_narrow():
                self._show_tab()
        elif self._was_showing:
            self.agent.pause()
            self.scene.selection.select()
            if self._had_details:
                details.set_open(True)
            if self._panel.element.offsetParent:
                sidebar.show_first()
        self._was_showing = self._is_showing()

    def _share_selection(self) -> None:
        """The details panel describes the items that the selected cards come from."""
        if self._is_showing():
            scene = self.scene
            self._selection.select(scene.pieces[key].item for key in scene.selection.keys)
            self._details.refresh()
            self._canvas.refresh()
