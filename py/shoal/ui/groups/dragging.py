"""Dragging cards on the Map and rows in the outline."""

import js

from shoal.browser.dom import on
from shoal.browser.ffi import Js
from shoal.editor.commands import groups
from shoal.editor.commands.cards import moved
from shoal.editor.commands.snapping import snap_to_free_cells
from shoal.editor.edits import Edits
from shoal.editor.outline import Line
from shoal.editor.selection import Selection
from shoal.editor.tools.dragging import Dragging
from shoal.model.folders import UNSORTED
from shoal.model.library import Changes, Library
from shoal.ui.board.canvas import BoardCanvas
from shoal.ui.board.surface import Surface
from shoal.ui.groups.moving import Mover
from shoal.ui.library.outline_rows import line_of
from shoal.ui.map.scene import MapScene

ROW_TYPE = "application/x-shoal-row"
MOST_PLACED_BY_HAND = 200  # more cards than this are left to the worker to place


class MapDrops:
    """Cards let go over another group's region, or its row in the outline, join that group."""

    def __init__(
        self, edits: Edits, mover: Mover, selection: Selection, scene: MapScene, board: BoardCanvas
    ) -> None:
        self._edits, self._selection, self._map, self._board = edits, selection, scene, board
        self._mover = mover
        self._target = _RowTarget()
        scene.dropped.listen(lambda where: self._on_drop(*where))
        board.painting.listen(self._mark_target)

    def _row_at(self, x: float, y: float) -> Js:
        corner = self._board.element.getBoundingClientRect()
        across, down = self._map.camera.to_screen(x, y)
        under = js.document.elementFromPoint(corner.x + across, corner.y + down)
        return under.closest("#outline [role=treeitem]") if under else None

    def _region_at(self, x: float, y: float) -> str | None:
        path = self._map.atlas.path_at(x, y)
        return path[-1] if path else None

    def _mark_target(self, surface: Surface) -> None:
        gesture, row = self._board.router.gesture, None
        if self._board.scene is self._map and isinstance(gesture, Dragging):
            row = self._row_at(*gesture.point)
            self._map.outline(surface, None if row else self._region_at(*gesture.point))
        self._target.mark(row)

    def _on_drop(self, dx: float, dy: float, x: float, y: float) -> None:
        keys, tree = self._selection.keys, self._edits.store.tree
        if line := line_of(self._row_at(x, y)):
            self._mover.move(keys, _group_of_row(self._edits.library, line))
            return
        view = self._map.camera.view
        if not (0 <= x - view.x <= view.width and 0 <= y - view.y <= view.height):
            return
        group = self._region_at(x, y)
        joining = [key for key in keys if group not in (None, tree.group_of(key))]
        if group is not None and joining and len(keys) > MOST_PLACED_BY_HAND:
            self._mover.move(keys, group)
            return

        def command(library: Library) -> Changes:
            cards = {key: library.cards[key] for key in keys if key in library.cards}
            changes = (
                groups.move_items(library, joining, group or UNSORTED) if joining else Changes()
            )
            changes.cards = snap_to_free_cells(self._map.atlas.index, moved(cards, dx, dy)).cards
            return changes

        if self._edits.edit("Move", command) and group and joining:
            self._mover.learn(joining, group)


class OutlineDrops:
    """Items dropped on a group join it; a group dropped on another goes inside it."""

    def __init__(self, outline: Js, edits: Edits, mover: Mover, selection: Selection) -> None:
        self._edits, self._selection, self._mover = edits, selection, mover
        self._held: Line | None = None
        self._target = _RowTarget()
        on(outline, "dragstart", self._on_start)
        on(outline, "dragover", self._on_over)
        on(outline, "drop", self._on_drop)
        on(outline, "dragend", lambda _: self._target.mark(None))

    def _on_start(self, event: Js) -> None:
        self._held = line_of(event.target)
        event.dataTransfer.setData(ROW_TYPE, "row")
        event.dataTransfer.effectAllowed = "move"

    def _on_over(self, event: Js) -> None:
        if ROW_TYPE in list(event.dataTransfer.types):
            event.preventDefault()
            self._target.mark(event.target.closest("[role=treeitem]"))

    def _on_drop(self, event: Js) -> None:
        held, row = self._held, line_of(event.target)
        if not (held and row and held != row and ROW_TYPE in list(event.dataTransfer.types)):
            return
        event.preventDefault()
        group = _group_of_row(self._edits.library, row)
        if held.kind == "item" and self._selection.has(held.key, held.entry):
            self._mover.move(self._selection.keys, group, self._selection.entries)
        elif held.entry:
            self._mover.move([held.key] if held.key else [], group, [held.entry])
        elif group != UNSORTED:
            self._edits.reorganise(
                "Move group", lambda lib: groups.move_group(lib, held.key, group)
            )


class _RowTarget:
    """Lights the row that would take the drop."""

    def __init__(self) -> None:
        self._marked: Js = None

    def mark(self, row: Js) -> None:
        if self._marked:
            self._marked.classList.remove("target")
        self._marked = row
        if row:
            row.classList.add("target")


def _group_of_row(library: Library, row: Line) -> str:
    return library.entries[row.entry].group if row.entry else row.key
