"""Ties the Map to the canvas, the selection, the views and the exports."""

from collections.abc import Iterator

from shoal.browser.dom import find, on
from shoal.browser.ffi import Js
from shoal.editor.commands.grouping import lift_all
from shoal.editor.edits import Edits
from shoal.editor.selection import Selection
from shoal.ui.board.canvas import BoardCanvas
from shoal.ui.library.importer import Importer
from shoal.ui.map.controls import add_lens_picker, add_whereabouts
from shoal.ui.map.navigator import Navigator
from shoal.ui.map.scene import MapScene
from shoal.ui.shell.shell import Shell
from shoal.ui.shell.views import COLLAGE_VIEW
from shoal.ui.storage.stored_library import StoredLibrary


def install_map(
    edits: Edits,
    shell: Shell,
    selection: Selection,
    stored: StoredLibrary,
    importer: Importer,
    board: BoardCanvas,
    scene: MapScene,
    navigator: Navigator,
) -> None:
    def recluster() -> None:
        if shell.views.current != COLLAGE_VIEW:
            done = edits.reorganise("Re-cluster", lift_all)
            done.add_done_callback(lambda _: board.keep_fitted(scene))

    async def png() -> Js | None:
        if board.view.hidden:
            return None
        return await board.png(scene.for_picture() if board.scene is scene else board.scene)

    async def svg() -> Iterator[str]:
        from shoal.ui.map.poster import map_poster

        return map_poster(scene.for_picture(), shell.theme)

    shell.views.add("map", board.view, lambda: board.show(scene))
    shell.exports.add("png", png)
    shell.exports.add("svg", svg)
    board.keep_fitted(scene)
    scene.changed.listen(lambda _: board.repaint() if board.scene is scene else None)
    scene.marked.listen(lambda _: board.refresh())
    scene.opened.listen(lambda _: navigator.open_selected())
    selection.changed.listen(lambda _: board.refresh())
    importer.doubling.listen(lambda _: board.keep_fitted(scene))
    stored.opened.listen(lambda _: board.keep_fitted(scene))
    add_lens_picker(board.view, edits.store, scene)
    add_whereabouts(board.view, edits.store, scene, navigator.show_group)
    on(find("[data-action=recluster]"), "click", lambda _: recluster())
