"""Ties the Map to the canvas, the selection, the views and the exports."""

from collections.abc import Iterator

from shoal.browser.dom import find, on
from shoal.browser.ffi import Js
from shoal.editor.commands.grouping import lift_all
from shoal.editor.store import Diff
from shoal.model.groups import UNSORTED
from shoal.ui.app import App
from shoal.ui.map.controls import add_lens_picker, add_whereabouts


def install(app: App) -> None:
    board, scene, selection, views = app.board, app.map, app.selection, app.views
    edits, library = app.edits, app.library

    def recluster() -> None:
        if views.current != "collage":
            done = edits.reorganise("Re-cluster", lift_all)
            done.add_done_callback(lambda _: board.keep_fitted(scene))

    def drop_dead_selection(diff: Diff) -> None:
        if diff.after.items or diff.after.groups:
            lives = selection.group == UNSORTED or selection.group in library.groups
            keys = [key for key in selection.keys if key in library.items]
            selection.select(keys, selection.group if lives else None)

    async def png() -> Js | None:
        if board.view.hidden:
            return None
        return await board.png(scene.for_picture() if board.scene is scene else board.scene)

    async def svg() -> Iterator[str]:
        from shoal.ui.map.poster import map_poster

        return map_poster(scene.for_picture(), app.theme)

    views.add("map", board.view, lambda: board.show(scene))
    app.exports.add("png", png)
    app.exports.add("svg", svg)
    board.keep_fitted(scene)
    scene.changed.listen(lambda _: board.repaint() if board.scene is scene else None)
    scene.marked.listen(lambda _: board.refresh())
    scene.opened.listen(lambda _: app.navigator.open_selected())
    selection.changed.listen(lambda _: board.refresh())
    app.store.changed.listen(drop_dead_selection)
    app.stored.opened.listen(lambda _: board.keep_fitted(scene))
    add_lens_picker(board.view, app.store, scene)
    add_whereabouts(board.view, app.store, scene, app.navigator.show_group)
    on(find("[data-action=recluster]"), "click", lambda _: recluster())
