"""What gestures and keys do on a collage."""

from itertools import chain

from shoal.editor.board import Board
from shoal.editor.commands.cards import moved, put_cards
from shoal.editor.commands.collages import change_collage
from shoal.editor.tools.dragging_cluster import DraggingCluster
from shoal.editor.tools.gesture import Gesture, Pointer
from shoal.editor.tools.reshaping import Reshaping, corner_at
from shoal.model.cards import Card
from shoal.model.geometry import Box, centre
from shoal.ui.cards.active_board import ActiveBoard
from shoal.ui.cards.writing import Writing
from shoal.ui.collage.scene import CollageScene

AROUND = 600  # how much of the board shows on each side of a card that a key has selected


class CollageGestures:
    def __init__(self, active_board: ActiveBoard, writing: Writing, scene: CollageScene) -> None:
        self._active_board, self._writing, self._scene = active_board, writing, scene
        self._edits, self._canvas = active_board.edits, active_board.canvas
        scene.dropped.listen(lambda offset: self.move(*offset))
        scene.opened.listen(lambda point: self._open(*point))
        scene.removing.listen(lambda _: self._remove())
        self._canvas.router.tools.append(self._claim)

    def can_nudge(self) -> bool:
        return self._active_board.has_selection and self._canvas.element.matches(":focus")

    def _claim(self, board: Board, pointer: Pointer) -> Gesture | None:
        scene, camera = self._scene, board.camera
        if board is not scene:
            return None
        cool = scene.collage.cool_space
        corner = corner_at(cool, camera, pointer) if scene.collage.has_cool_space else None
        tab = next(
            (t for t in scene.tabs(camera.zoom) if t.is_at(camera, pointer.x, pointer.y)), None
        )
        if corner or (tab and not tab.keys):
            return Reshaping(camera, pointer, cool, corner, self._set_cool_space)
        return DraggingCluster(scene, pointer, tab.keys) if tab else None

    def _set_cool_space(self, space: Card) -> None:
        self._edits.edit(
            "Your space", lambda lib: change_collage(lib, self._scene.id, cool_space=space)
        )

    def move(self, dx: float, dy: float) -> None:
        self._active_board.change("Move", lambda cards: moved(cards, dx, dy))

    def _remove(self) -> None:
        keys = self._scene.selection.keys
        self._edits.edit(
            "Take off the collage",
            lambda lib: put_cards(
                lib, self._scene.id, dict.fromkeys(keys & self._scene.pieces.keys())
            ),
        )

    def _open(self, x: float, y: float) -> None:
        key = self._scene.card_at(x, y)
        if key is None:
            self._writing.new_note(x, y)
        elif self._active_board.link(key):
            self._active_board.open(key)
        else:
            self._writing.edit(key)

    def walk(self, direction: int) -> None:
        """Cluster by cluster, for those who use no pointer."""
        scene = self._scene
        if keys := list(dict.fromkeys(chain(*scene.shown_clusters().values(), scene.cards))):
            only = scene.selection.only
            key = keys[(keys.index(only) + direction) % len(keys) if only else 0]
            scene.selection.select([key])
            self._canvas.element.focus()
            self._canvas.fly_to(Box(*centre(scene.cards[key]), 0, 0).grown(AROUND))
