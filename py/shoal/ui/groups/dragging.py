"""Dragging cards on the Map and rows in the outline."""

import js

from shoal.browser.dom import find, on
from shoal.browser.ffi import Js
from shoal.editor.commands import groups
from shoal.editor.commands.cards import moved
from shoal.editor.commands.snapping import snap_to_free_cells
from shoal.editor.outline import Line
from shoal.editor.tools.dragging import Dragging
from shoal.model.groups import UNSORTED, Filing
from shoal.model.library import Changes, Library
from shoal.ui.app import App
from shoal.ui.board.surface import Surface
from shoal.ui.groups.moving import Mover
from shoal.ui.library.outline_rows import line_of

ROW_TYPE = "application/x-shoal-row"
MOST_PLACED_BY_HAND = 200  # more cards than this are left to the worker to place


class MapDrops:
    """Cards let go over another group's region, or its row in the outline, join that group."""

    def __init__(self, app: App, mover: Mover) -> None:
        self._app, self._mover = app, mover
        app.map.dropped.listen(lambda where: self._on_drop(*where))
        app.board.painting.listen(self._mark_target)

    def _row_at(self, x: float, y: float) -> Line | None:
        corner = self._app.board.element.getBoundingClientRect()
        across, down = self._app.map.camera.to_screen(x, y)
        return line_of(js.document.elementFromPoint(corner.x + across, corner.y + down))

    def _region_at(self, x: float, y: float) -> str | None:
        path = self._app.map.atlas.path_at(x, y)
        return path[-1] if path else None

    def _mark_target(self, surface: Surface) -> None:
        gesture = self._app.board.router.gesture
        if self._app.board.scene is self._app.map and isinstance(gesture, Dragging):
            self._app.map.outline(surface, self._region_at(*gesture.point))

    def _on_drop(self, dx: float, dy: float, x: float, y: float) -> None:
        app, keys = self._app, self._app.selection.keys
        if row := self._row_at(x, y):
            self._mover.move(keys, _group_of_row(app, row))
            return
        view = app.map.camera.view
        if not (0 <= x - view.x <= view.width and 0 <= y - view.y <= view.height):
            return
        group = self._region_at(x, y)
        joining = [key for key in keys if group not in (None, app.store.tree.group_of(key))]
        if group is not None and joining and len(keys) > MOST_PLACED_BY_HAND:
            self._mover.move(keys, group)
            return

        def command(library: Library) -> Changes:
            cards = {key: library.cards[key] for key in keys if key in library.cards}
            changes = snap_to_free_cells(app.map.atlas.index, moved(cards, dx, dy))
            changes.filings = {key: Filing(group or UNSORTED, by_person=True) for key in joining}
            return changes

        done = app.edit("Move", command)
        if group and joining:
            self._mover.learn(joining, group, done)


class OutlineDrops:
    """Items dropped on a group join it; a group dropped on another goes inside it."""

    def __init__(self, app: App, mover: Mover) -> None:
        self._app, self._mover = app, mover
        self._held: Line | None = None
        self._marked: Js = None
        outline = find("#outline")
        on(outline, "dragstart", self._on_start)
        on(outline, "dragover", self._on_over)
        on(outline, "drop", self._on_drop)
        on(outline, "dragend", lambda _: self._mark(None))

    def _on_start(self, event: Js) -> None:
        self._held = line_of(event.target)
        event.dataTransfer.setData(ROW_TYPE, "row")
        event.dataTransfer.effectAllowed = "move"

    def _on_over(self, event: Js) -> None:
        if ROW_TYPE in list(event.dataTransfer.types):
            event.preventDefault()
            self._mark(event.target.closest("[role=treeitem]"))

    def _on_drop(self, event: Js) -> None:
        held, row = self._held, line_of(event.target)
        if not (held and row and held != row and ROW_TYPE in list(event.dataTransfer.types)):
            return
        event.preventDefault()
        group, selected = _group_of_row(self._app, row), self._app.selection.keys
        if held.kind == "item":
            self._mover.move(selected if held.key in selected else [held.key], group)
        elif group != UNSORTED:
            self._app.reorganise("Move group", lambda lib: groups.move_group(lib, held.key, group))

    def _mark(self, row: Js) -> None:
        if self._marked:
            self._marked.classList.remove("target")
        self._marked = row
        if row:
            row.classList.add("target")


def _group_of_row(app: App, row: Line) -> str:
    return app.store.tree.group_of(row.key) if row.kind == "item" else row.key
