"""A board as JSON Canvas."""

from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence

from shoal.boards.contents import MAP, as_shown, piece_on
from shoal.browser.blobs import Blobs
from shoal.browser.database import BLOBS
from shoal.browser.ffi import bytes_of
from shoal.editor.store import Store
from shoal.model.cards import Card
from shoal.model.collages import is_on_web
from shoal.model.folders import TOP, UNSORTED
from shoal.model.library import Library
from shoal.model.settings import WEB_IMAGES
from shoal.writers.canvas_layout import Frame


async def map_canvas(store: Store, blobs: Blobs) -> Iterator[str]:
    tree, cards = store.tree, dict(sorted(store.library.cards.items()))

    def frame(group: str) -> Frame:
        inner = [] if group == UNSORTED else [*map(frame, tree.children[group])]
        return Frame(tree.name(group), [key for key in tree.filed[group] if key in cards], inner)

    frames = [frame(group) for group in dict.fromkeys([*tree.children[TOP], UNSORTED])]
    return await board_canvas(store.library, blobs, MAP, cards, frames)


async def board_canvas(
    library: Library, blobs: Blobs, board: str, cards: Mapping[str, Card], frames: Sequence[Frame]
) -> Iterator[str]:
    from shoal.writers.canvas import CanvasNode, write_canvas

    pieces = {key: piece_on(library, board, key) for key in cards}
    items = {key: as_shown(library.items[piece.item], piece) for key, piece in pieces.items()}
    pictures = await picture_addresses(
        library, blobs, {p.image for p in pieces.values() if p.image}
    )
    nodes = {
        key: CanvasNode(cards[key], items[key], piece.passage, pictures.get(piece.image, ""))
        for key, piece in pieces.items()
    }
    return write_canvas(nodes, frames)


async def picture_addresses(library: Library, blobs: Blobs, images: set[str]) -> dict[str, str]:
    """Stored pictures go into the file itself. Those on the web are named only if allowed."""
    may_load = WEB_IMAGES.get(library)
    addresses = {image: image for image in images if may_load and is_on_web(image)}
    stored = await blobs.database.get(BLOBS, [image for image in images if not is_on_web(image)])
    for key, blob in stored.items():
        kind = key.rpartition(".")[2].replace("jpg", "jpeg").replace("svg", "svg+xml")
        addresses[key] = f"data:image/{kind};base64,{b64encode(await bytes_of(blob)).decode()}"
    return addresses
