"""After an undo or a redo on a collage: clears the way for its cards, and shows them."""

from shoal.editor.commands.collages import all_collages
from shoal.editor.commands.making_way import after_undo
from shoal.editor.edits import Edits
from shoal.editor.store import Diff
from shoal.model.geometry import bounds, overlap
from shoal.ui.board.canvas import BoardCanvas
from shoal.ui.collage.chooser import CollageChooser
from shoal.ui.collage.scene import CollageScene
from shoal.ui.shell.views import COLLAGE_VIEW, Views

MOST_SELECTED = 12  # cards; a larger change shows by itself
AROUND = 600  # how much of the board shows beside cards that were out of view


class UndoFollower:
    def __init__(
        self,
        edits: Edits,
        views: Views,
        canvas: BoardCanvas,
        scene: CollageScene,
        chooser: CollageChooser,
    ) -> None:
        self._edits, self._views, self._canvas = edits, views, canvas
        self._scene, self._chooser = scene, chooser
        edits.store.changed.listen(self._on_diff)

    def _on_diff(self, diff: Diff) -> None:
        is_restored = diff.origin == "history" or (diff.origin == "person" and diff.after.removed)
        if is_restored and (diff.after.pieces or diff.after.collages):
            self._edits.jobs.run("", lambda: self._follow(diff))

    async def _follow(self, diff: Diff) -> None:
        store, scene = self._edits.store, self._scene
        store.commit(after_undo(store.library, diff.before, diff.after), origin="agent")
        pieces = [*diff.before.pieces.values(), *diff.after.pieces.values()]
        changed = {*diff.after.collages, *(piece.collage for piece in pieces if piece)}
        if not diff.after.items:  # an item's own undo shows in any view
            there = [collage.id for collage in all_collages(store.library) if collage.id in changed]
            if there and scene.id not in there:
                self._chooser.open(there[0])
            if self._views.current != COLLAGE_VIEW:
                await self._views.switch(COLLAGE_VIEW)
        cards = {key: scene.cards[key] for key in diff.after.pieces if key in scene.cards}
        if self._views.current == COLLAGE_VIEW and len(cards) <= MOST_SELECTED:
            scene.selection.select(cards)
            if (box := bounds(cards.values())) and not overlap(box, scene.camera.view):
                self._canvas.fly_to(box.grown(AROUND))
