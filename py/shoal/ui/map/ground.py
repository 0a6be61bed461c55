"""The Map's land: continents, their topics in shades, and the borders between subgroups."""

from collections.abc import Callable, Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

import js

from shoal.browser.ffi import Js
from shoal.editor.map.atlas import Atlas
from shoal.editor.map.labels import is_open
from shoal.editor.map.regions import Region
from shoal.model.geometry import Box, overlap
from shoal.ui.board.surface import Surface
from shoal.ui.map.colours import shade
from shoal.ui.shell.theme import Theme, mix

SHADED = 70  # pixels across a continent, from which its topics show
_shapes: WeakKeyDictionary[Region, Js] = WeakKeyDictionary()


class Patch(NamedTuple):
    region: Region
    fill: str  # empty for a border alone
    edge: str


def patches(
    continent: Region, colour: str, theme: Theme, view: Box, zoom: float
) -> Iterator[Patch]:
    """What lies inside a continent's coast, from the bottom up."""
    if continent.side * zoom < SHADED:
        return
    for rank, topic in enumerate(continent.parts):
        if overlap(topic.box.grown(topic.side), view):
            fill = shade(colour, rank, theme)
            yield Patch(topic, fill, "")
            _, *inside = topic.walk(lambda r: overlap(r.box, view) and is_open(r, zoom))
            for region in reversed(inside):
                if overlap(region.box, view):
                    yield Patch(
                        region, "", mix(theme.paper, fill, 0.8 if len(region.path) == 3 else 0.55)
                    )
    yield from (
        Patch(topic, "", theme.paper) for topic in continent.parts if overlap(topic.box, view)
    )


def coast_colour(colour: str, theme: Theme) -> str:
    return mix(colour, theme.paper, 0.5)


def paint_land(
    surface: Surface, atlas: Atlas, theme: Theme, colour_of: Callable[[str], str]
) -> Iterator[None]:
    """In short steps."""
    pen, view, zoom = surface.pen, surface.camera.view, surface.camera.zoom
    surface.use_board_units()
    pen.lineWidth = 1 / zoom  # a hairline is the one stroke that is quick to draw
    for top, continent in atlas.continents.items():
        if not overlap(continent.box, view):
            continue
        colour, coast = colour_of(top), _shape_of(continent)
        pen.fillStyle = theme.tint(colour)
        pen.fill(coast)
        if continent.side * zoom >= SHADED:
            pen.save()
            pen.clip(coast)
            for region, fill, edge in patches(continent, colour, theme, view, zoom):
                if fill:
                    pen.fillStyle = fill
                    pen.fill(_shape_of(region))
                else:
                    pen.strokeStyle = edge
                    pen.stroke(_shape_of(region))
                yield
            pen.restore()
        pen.strokeStyle = coast_colour(colour, theme)
        pen.stroke(coast)
        yield


def paint_outline(surface: Surface, continent: Region, region: Region, colour: str) -> None:
    """The region's own border, and its stretch of the coast."""
    pen = surface.pen
    surface.use_board_units()
    pen.strokeStyle, pen.lineWidth = colour, 2.5 / surface.camera.zoom
    if region is continent:
        pen.stroke(_shape_of(region))
        return
    for line, within in ((region, continent), (continent, region)):
        pen.save()
        pen.clip(_shape_of(within))
        pen.stroke(_shape_of(line))
        pen.restore()


def _shape_of(region: Region) -> Js:
    if region not in _shapes:
        _shapes[region] = js.Path2D.new(region.outline)
    return _shapes[region]
