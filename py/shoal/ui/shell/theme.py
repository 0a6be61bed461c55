"""Colours for canvases: those of the style sheet, and the groups' palette."""

from functools import cache

import js

from shoal.browser.dom import on
from shoal.browser.ffi import Js
from shoal.editor.signal import Signal
from shoal.model.folders import PALETTE_SIZE

FONT = 'system-ui, -apple-system, "Segoe UI", Roboto, sans-serif'
# From Paul Tol's schemes for colour-blind readers, ordered so that neighbours in the list differ.
PALETTE = (
    *("#4477aa", "#ee7733", "#228833", "#aa3377", "#ccbb44", "#33bbee"),
    *("#cc6677", "#44aa99", "#6a5acd", "#999933", "#aa4499", "#a5673f"),
)
NO_GROUP = "#8d939b"


def group_colour(index: int | None) -> str:
    return NO_GROUP if index is None else PALETTE[index % PALETTE_SIZE]


@cache
def mix(colour: str, other: str, share: float) -> str:
    """`share` of the first #rrggbb colour, and the rest of the other."""
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a * share + b * (1 - share)) for a, b in channels).hex()


class Theme:
    """Follows the system's light or dark setting."""

    def __init__(self) -> None:
        self.changed: Signal[None] = Signal()
        self._query = js.matchMedia("(prefers-color-scheme: dark)")
        self._read()
        on(self._query, "change", self._on_change)

    def tint(self, colour: str) -> str:
        """For the ground under a group."""
        return mix(colour, self.paper, 0.2)

    def legible(self, colour: str) -> str:
        """For text in a group's colour."""
        return mix(colour, self.ink, 0.42)

    def _read(self) -> None:
        style = js.getComputedStyle(js.document.documentElement)
        names = ("paper", "card", "ink", "faint", "line", "accent")
        values: list[str] = [style.getPropertyValue(f"--{name}").strip() for name in names]
        self.paper, self.card, self.ink, self.faint, self.line, self.accent = values

    def _on_change(self, _: Js) -> None:
        self._read()
        self.changed.send(None)
