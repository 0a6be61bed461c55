"""A collage for the exports."""

from collections.abc import Iterator

from shoal.boards.contents import as_shown
from shoal.browser.blobs import Blobs
from shoal.editor.store import Store
from shoal.ui.board.pictures import Pictures
from shoal.ui.cards.canvas_export import board_canvas
from shoal.ui.collage.scene import CollageScene
from shoal.ui.shell.scope import Scope
from shoal.ui.shell.shell import Shell
from shoal.ui.shell.views import COLLAGE_VIEW
from shoal.writers.canvas_layout import Frame
from shoal.writers.rows import Row


def add_collage_exports(
    store: Store, shell: Shell, blobs: Blobs, pictures: Pictures, scene: CollageScene
) -> None:
    def is_showing() -> bool:
        return shell.views.current == COLLAGE_VIEW

    async def load_pictures() -> None:
        """Those out of view may never have been painted. The board then makes the PNG."""
        if is_showing():
            await pictures.wait_for(filter(None, (scene.pieces[key].image for key in scene.cards)))

    async def as_canvas() -> Iterator[str] | None:
        return await _canvas(store, blobs, scene) if is_showing() else None

    async def as_poster() -> Iterator[str] | None:
        from shoal.ui.collage.poster import collage_poster

        return await collage_poster(store, blobs, scene, shell.theme) if is_showing() else None

    shell.exports.add_listing(
        lambda: _rows(store, scene) if is_showing() else None,
        Scope.VIEW,
        lambda: scene.collage.name,
    )
    shell.exports.add("png", load_pictures, Scope.VIEW)
    shell.exports.add("svg", as_poster, Scope.VIEW)
    shell.exports.add("canvas", as_canvas, Scope.VIEW)


def _rows(store: Store, board: CollageScene) -> list[Row]:
    names = {key: [c.name] for c, keys in board.shown_clusters().items() for key in keys}
    items, tree, rows = store.library.items, store.tree, []
    for key, card in board.cards.items():
        piece = board.pieces[key]
        group = tree.names(tree.group_of(piece.item))
        rows.append(Row(as_shown(items[piece.item], piece), names.get(key, []), card, filed=group))
    return rows


async def _canvas(store: Store, blobs: Blobs, board: CollageScene) -> Iterator[str]:
    frames = [Frame(cluster.name, keys) for cluster, keys in board.shown_clusters().items()]
    return await board_canvas(store.library, blobs, board.id, board.cards, frames)
