"""Every view colours a group by its top group. On the Map, topics are shades of that colour."""

from colorsys import hls_to_rgb, rgb_to_hls
from functools import cache

from shoal.editor.map.lenses import Legend
from shoal.editor.store import Store
from shoal.ui.shell.theme import Theme, group_colour, mix

# For a top group's parts in order of size: how strong, and how far round the colour wheel.
SHADES = ((0.2, 0), (0.33, 0.02), (0.26, -0.035), (0.39, 0), (0.22, 0.04), (0.34, -0.02), (0.28, 0))
# Viridis, from the oldest to the newest.
RAMP = ("#46327e", "#365c8d", "#277f8e", "#1fa187", "#4ac16d", "#a0da39", "#e5d019", "#f6a417")
ALERT = "#d6336c"  # for a lens with one class


def colour_of_group(store: Store, group_id: str) -> str:
    path = store.tree.paths.get(group_id)
    return group_colour(store.library.groups[path[0]].colour if path else None)


def colour_of_item(store: Store, item_id: str) -> str:
    return colour_of_group(store, store.tree.group_of(item_id))


def shade(colour: str, rank: int, theme: Theme) -> str:
    strength, turn = SHADES[rank % len(SHADES)]
    return mix(_turned(colour, turn), theme.paper, strength)


@cache
def _turned(colour: str, turn: float) -> str:
    hue, lightness, saturation = rgb_to_hls(*(part / 255 for part in bytes.fromhex(colour[1:])))
    turned = bytes(
        round(255 * part) for part in hls_to_rgb((hue + turn) % 1, lightness, saturation)
    )
    return f"#{turned.hex()}"


def legend_colours(legend: Legend) -> list[str]:
    count = len(legend.names)
    if count == 1:
        return [ALERT]
    if legend.is_ordered:
        return [RAMP[number * (len(RAMP) - 1) // (count - 1)] for number in range(count)]
    return [group_colour(number) for number in range(count)]
