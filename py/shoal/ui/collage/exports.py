"""A collage for the exports."""

from collections.abc import Iterator

from shoal.browser.blobs import Blobs
from shoal.editor.collage_board import CollageBoard
from shoal.editor.store import Store
from shoal.model.boards import as_shown
from shoal.ui.cards.canvas_export import board_canvas
from shoal.writers.canvas_layout import Frame
from shoal.writers.rows import Row


def collage_rows(store: Store, board: CollageBoard) -> list[Row]:
    names = {key: [c.name] for c, keys in board.shown_clusters().items() for key in keys}
    items, tree, rows = store.library.items, store.tree, []
    for key, card in board.cards.items():
        piece = board.pieces[key]
        group = tree.names(tree.group_of(piece.item))
        rows.append(Row(as_shown(items[piece.item], piece), names.get(key, []), card, filed=group))
    return rows


async def collage_canvas(store: Store, blobs: Blobs, board: CollageBoard) -> Iterator[str]:
    frames = [Frame(cluster.name, keys) for cluster, keys in board.shown_clusters().items()]
    return await board_canvas(store.library, blobs, board.id, board.cards, frames)
