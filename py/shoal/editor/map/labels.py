"""Decides once at which zooms each name shows, so that names hold still and never collide."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product
from math import inf
from statistics import median

from shoal.editor.map.regions import Region

ROOM_FOR_A_NAME = 95  # pixels across a typical subgroup before subgroups are named
LEAST_ZOOM_STEP = 1.45  # from one level of names to the next
MOST_LABEL_SIZE = 260  # pixels

Measure = Callable[[Region], tuple[float, float]]  # a name's size on the screen


@dataclass(frozen=True)
class Label:
    region: Region
    width: float
    height: float
    least_zoom: float


@dataclass(frozen=True)
class LabelLevel:
    """The groups at one depth, with the shallower ones that have no subgroups."""

    least_zoom: float
    regions: list[Region]


def levels(regions: Iterable[Region], fit_zoom: float) -> list[LabelLevel]:
    everything = list(regions)
    parents = {region.path[:-1] for region in everything}
    found = [LabelLevel(0, [region for region in everything if len(region.path) == 1])]
    zoom = fit_zoom
    while deeper := [region for region in everything if len(region.path) == len(found) + 1]:
        zoom = max(ROOM_FOR_A_NAME / median(r.side for r in deeper), zoom * LEAST_ZOOM_STEP)
        leaves = [region for region in found[-1].regions if region.path not in parents]
        found.append(LabelLevel(zoom, leaves + deeper))
    return found


def place_labels(level: LabelLevel, measure: Measure) -> list[Label]:
    """Larger regions first; a name waits for the zoom that parts it from all before it."""
    reach = MOST_LABEL_SIZE / level.least_zoom if level.least_zoom else inf
    tiles: defaultdict[tuple[int, int], list[Label]] = defaultdict(list)
    for region in sorted(level.regions, key=lambda region: (-len(region.blocks), region.path)):
        (x, y), (width, height) = region.anchor, measure(region)
        column, row = round(x / reach), round(y / reach)
        zoom = level.least_zoom
        for tile in product(range(column - 1, column + 2), range(row - 1, row + 2)):
            for other in tiles.get(tile, ()):
                other_x, other_y = other.region.anchor
                parted = min(
                    (width + other.width) / 2 / max(abs(x - other_x), 1),
                    (height + other.height) / 2 / max(abs(y - other_y), 1),
                )
                if parted > other.least_zoom:
                    zoom = max(zoom, parted)
        tiles[column, row].append(Label(region, width, height, zoom))
    return [label for tile_labels in tiles.values() for label in tile_labels]
