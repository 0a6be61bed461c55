"""Gives each level of a drill-down an entry in the browser's history."""

from collections.abc import Callable

import js

from shoal.browser.dom import on
from shoal.browser.ffi import Js


class BackButton:
    """An entry's state is its depth."""

    def __init__(self, on_move: Callable[[int], object]) -> None:
        self._depth = 0
        self._on_move = on_move
        js.history.replaceState(0, "")
        on(js.window, "popstate", self._on_pop)

    def push(self, depth: int) -> None:
        self._depth = depth
        js.history.pushState(depth, "")

    def move_to(self, depth: int) -> None:
        """The page has gone there by itself, so the history follows."""
        steps, self._depth = depth - self._depth, depth
        if steps:
            js.history.go(steps)

    def _on_pop(self, event: Js) -> None:
        depth = event.state if isinstance(event.state, int) else 0
        if depth != self._depth:
            self._depth = depth
            self._on_move(depth)
