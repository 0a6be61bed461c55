"""The Map as an SVG poster."""

from collections.abc import Iterator

from shoal.boards.card_index import BLOCK
from shoal.editor.map.labels import signposts
from shoal.editor.map.regions import Continent
from shoal.model.errors import RefusalError
from shoal.ui.board.poster import card_markup, name_markup, poster
from shoal.ui.board.surface import text_width
from shoal.ui.map.colours import colour_of_group, colour_of_item
from shoal.ui.map.ground import coast_colour, patches
from shoal.ui.map.names import SIGNPOST_FONT, SIGNPOST_SIZE, signpost_lines
from shoal.ui.map.scene import MapScene
from shoal.ui.shell.theme import Theme
from shoal.writers.markup import Markup, tag

LINE = 6  # the width of a border: half of the gap between two cards
LARGEST_NAME = 280  # it stands in the water above its continent, which is a block wide


def map_poster(scene: MapScene, theme: Theme) -> Iterator[str]:
    if not scene.extent:
        raise RefusalError("The Map has nothing to show in a picture.")
    return poster(scene.extent, theme, _parts(scene, theme))


def _parts(scene: MapScene, theme: Theme) -> Iterator[Markup]:
    store, continents = scene.store, scene.atlas.continents
    for number, (top, continent) in enumerate(continents.items()):
        yield from _land(continent, f"coast{number}", colour_of_group(store, top), theme)
    for key, card in sorted(store.library.cards.items()):
        yield card_markup(card, store.library.items[key], colour_of_item(store, key), theme)
    for top, continent in continents.items():
        ink = theme.legible(colour_of_group(store, top))
        _, *inside = continent.walk(lambda _: True)
        for region, cell in signposts(scene.atlas, inside):
            name = store.tree.name(region.group)
            lines = signpost_lines(name, cell)
            widest = max(text_width(line, SIGNPOST_FONT) for line, _, _ in lines)
            yield name_markup(lines, SIGNPOST_SIZE * min(cell.width / (widest or 1), 1), ink)
        yield _heading(continent, store.tree.name(top), ink)


def _land(continent: Continent, name: str, colour: str, theme: Theme) -> Iterator[Markup]:
    edge = coast_colour(colour, theme)
    yield tag("clipPath", tag("path", d=continent.outline), id=name)
    yield tag("path", d=continent.outline, fill=theme.tint(colour), stroke=edge, stroke_width=LINE)
    inside = (
        tag("path", d=region.outline, fill=fill or "none", stroke=stroke or None)
        for region, fill, stroke in patches(continent, colour, theme, continent.box, zoom=1)
    )
    yield tag("g", *inside, clip_path=f"url(#{name})", stroke_width=LINE)


def _heading(continent: Continent, name: str, ink: str) -> Markup:
    """Over the top row of blocks, and hardly wider than it, so that it covers no card."""
    top = min(row for _, row in continent.blocks)
    columns = [column for column, row in continent.blocks if row == top]
    left, right = min(columns) * BLOCK, (max(columns) + 1) * BLOCK
    fitting = SIGNPOST_SIZE * (right - left + 0.9 * BLOCK) / (text_width(name, SIGNPOST_FONT) or 1)
    size = min(fitting, LARGEST_NAME, continent.side / 6)
    return name_markup([(name, (left + right) / 2, top * BLOCK - 0.65 * size)], size, ink)
