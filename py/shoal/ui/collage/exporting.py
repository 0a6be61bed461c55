"""A collage's cards for the listings, and either board as JSON Canvas."""

from base64 import b64encode
from collections.abc import Iterator

from shoal.browser.database import BLOBS
from shoal.browser.ffi import bytes_of
from shoal.model.collages import is_on_web
from shoal.model.groups import TOP
from shoal.model.steering import MAP, WEB_IMAGES, piece_on
from shoal.ui.collage.scene import CollageScene
from shoal.ui.editing.desk import Desk
from shoal.writers.canvas import Frame, Node, write_canvas
from shoal.writers.rows import Row


def collage_rows(desk: Desk, scene: CollageScene) -> list[Row] | None:
    if desk.app.views.current != "collage":
        return None
    names = {key: [c.name] for c, keys in scene.shown_clusters().items() for key in keys}
    items = desk.app.library.items
    return [
        Row(items[scene.pieces[k].item], names.get(k, []), card) for k, card in scene.cards.items()
    ]


async def board_canvas(desk: Desk, scene: CollageScene) -> Iterator[str]:
    """The collage if it is showing, and otherwise the Map."""
    library, tree = desk.app.library, desk.app.store.tree
    if desk.app.views.current == "collage":
        board, cards = scene.id, scene.cards
        frames = [Frame(cluster.name, keys) for cluster, keys in scene.shown_clusters().items()]
    else:
        board, cards = MAP, dict(sorted(library.cards.items()))
        frames = [Frame(tree.name(group), tree.members(group)) for group in tree.children[TOP]]
    pieces = {key: piece_on(library, board, key) for key in cards}
    pictures = await _addresses(desk, {piece.image for piece in pieces.values() if piece.image})
    nodes = {
        key: Node(cards[key], library.items[piece.item], piece.text, pictures.get(piece.image, ""))
        for key, piece in pieces.items()
    }
    return write_canvas(nodes, frames)


async def _addresses(desk: Desk, images: set[str]) -> dict[str, str]:
    """Stored pictures go into the file itself. Those on the web are named only if allowed."""
    may_load = WEB_IMAGES.get(desk.app.library)
    addresses = {image: image for image in images if may_load and is_on_web(image)}
    blobs = await desk.app.keeper.blobs.database.get(BLOBS, [i for i in images if not is_on_web(i)])
    for key, blob in blobs.items():
        kind = key.rpartition(".")[2].replace("jpg", "jpeg").replace("svg", "svg+xml")
        addresses[key] = f"data:image/{kind};base64,{b64encode(await bytes_of(blob)).decode()}"
    return addresses
