"""A collage's cards for the listings, and either board as JSON Canvas."""

from base64 import b64encode
from collections.abc import Iterator

from shoal.browser.database import BLOBS
from shoal.browser.ffi import bytes_of
from shoal.model.boards import MAP, piece_on
from shoal.model.collages import is_on_web
from shoal.model.groups import TOP
from shoal.model.privacy import WEB_IMAGES
from shoal.ui.cards.active_board import ActiveBoard
from shoal.ui.collage.scene import CollageScene
from shoal.writers.canvas import CanvasNode, Frame, write_canvas
from shoal.writers.rows import Row


def collage_rows(active_board: ActiveBoard, scene: CollageScene) -> list[Row] | None:
    if active_board.app.views.current != "collage":
        return None
    names = {key: [c.name] for c, keys in scene.shown_clusters().items() for key in keys}
    items = active_board.app.library.items
    return [
        Row(items[scene.pieces[k].item], names.get(k, []), card) for k, card in scene.cards.items()
    ]


async def board_canvas(active_board: ActiveBoard, scene: CollageScene) -> Iterator[str]:
    """The collage if it is showing, and otherwise the Map."""
    library, tree = active_board.app.library, active_board.app.store.tree
    if active_board.app.views.current == "collage":
        board, cards = scene.id, scene.cards
        frames = [Frame(cluster.name, keys) for cluster, keys in scene.shown_clusters().items()]
    else:
        board, cards = MAP, dict(sorted(library.cards.items()))
        frames = [Frame(tree.name(group), tree.members(group)) for group in tree.children[TOP]]
    pieces = {key: piece_on(library, board, key) for key in cards}
    pictures = await _addresses(
        active_board, {piece.image for piece in pieces.values() if piece.image}
    )
    nodes = {
        key: CanvasNode(
            cards[key], library.items[piece.item], piece.text, pictures.get(piece.image, "")
        )
        for key, piece in pieces.items()
    }
    return write_canvas(nodes, frames)


async def _addresses(active_board: ActiveBoard, images: set[str]) -> dict[str, str]:
    """Stored pictures go into the file itself. Those on the web are named only if allowed."""
    may_load = WEB_IMAGES.get(active_board.app.library)
    addresses = {image: image for image in images if may_load and is_on_web(image)}
    blobs = await active_board.app.stored.blobs.database.get(
        BLOBS, [i for i in images if not is_on_web(i)]
    )
    for key, blob in blobs.items():
        kind = key.rpartition(".")[2].replace("jpg", "jpeg").replace("svg", "svg+xml")
        addresses[key] = f"data:image/{kind};base64,{b64encode(await bytes_of(blob)).decode()}"
    return addresses
