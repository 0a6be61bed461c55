"""A collage as an SVG poster."""

from collections.abc import Iterator, Mapping

from shoal.boards.contents import as_shown
from shoal.browser.blobs import Blobs
from shoal.editor.collage_board import SHORE
from shoal.editor.store import Store
from shoal.ui.board.marks import rectangles
from shoal.ui.board.poster import card_markup, name_markup, poster
from shoal.ui.cards.canvas_export import picture_addresses
from shoal.ui.collage.scene import CollageScene
from shoal.ui.collage.tabs import HEIGHT
from shoal.ui.map.colours import colour_of_item
from shoal.ui.shell.theme import Theme
from shoal.writers.markup import Markup, tag

NAME_ZOOM, NAME_SIZE = 0.6, 20  # clusters' names are as large as they look at this zoom


async def collage_poster(
    store: Store, blobs: Blobs, scene: CollageScene, theme: Theme
) -> Iterator[str]:
    images = {scene.pieces[key].image for key in scene.cards} - {""}
    pictures = await picture_addresses(store.library, blobs, images)
    return poster(scene.collage.box, theme, _parts(store, scene, theme, pictures))


def _parts(
    store: Store, scene: CollageScene, theme: Theme, pictures: Mapping[str, str]
) -> Iterator[Markup]:
    tabs = [tab for tab in scene.tabs(NAME_ZOOM) if tab.keys]
    for tab in tabs:
        shape, tint = rectangles([scene.cards[key] for key in tab.keys]), theme.tint(tab.colour)
        yield tag(
            "path", d=shape, fill=tint, stroke=tint, stroke_width=2 * SHORE, stroke_linejoin="round"
        )
    for key, card in scene.cards.items():
        piece = scene.pieces[key]
        item, colour = (
            as_shown(store.library.items[piece.item], piece),
            colour_of_item(store, piece.item),
        )
        yield card_markup(card, item, colour, theme, piece.passage, pictures.get(piece.image, ""))
    for tab in tabs:
        plate = tab.box(NAME_ZOOM)._asdict()
        yield tag("rect", **plate, rx=HEIGHT / NAME_ZOOM / 2, fill=theme.card, stroke=tab.colour)
        yield name_markup([(tab.name, tab.x, tab.y)], NAME_SIZE, theme.legible(tab.colour))
