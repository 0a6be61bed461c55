"""Going to a group or a card."""

from shoal.editor.selection import Selection
from shoal.language.wording import safe_link
from shoal.model.geometry import bounds, overlap
from shoal.ui.board.canvas import BoardCanvas
from shoal.ui.map.cards import TEXT_ZOOM
from shoal.ui.map.scene import MapScene
from shoal.ui.shell.links import open_link
from shoal.ui.shell.panels import Details
from shoal.ui.shell.views import Views

MARGIN = 120


class Navigator:
    def __init__(
        self,
        selection: Selection,
        scene: MapScene,
        board: BoardCanvas,
        views: Views,
        details: Details,
    ) -> None:
        self._scene, self._board, self._views, self._details = scene, board, views, details
        self._selection = selection

    def show_group(self, group: str) -> None:
        self._selection.select(group=group)
        self.reveal_selected()

    def show_item(self, item_id: str) -> None:
        self._selection.select([item_id])
        self.reveal_selected()

    def reveal_selected(self) -> None:
        """Bring the selected group or cards into view, if the Map is showing."""
        if self._views.current != "map":
            return
        selection, cards, camera = self._selection, self._scene.cards, self._scene.camera
        tree = self._scene.store.tree
        keys = selection.keys if selection.group is None else tree.members(selection.group)
        box = bounds(cards[key] for key in keys if key in cards)
        if box and not (selection.only and camera.zoom >= TEXT_ZOOM and overlap(box, camera.view)):
            self._board.fly_to(box.grown(MARGIN))

    def open_selected(self) -> None:
        if (item_id := self._selection.only) is None:
            self.reveal_selected()
        elif link := safe_link(self._scene.store.library.items[item_id].url):
            open_link(link)
        else:
            self._details.set_open(True)
