"""Keeps the view and the query in the page's address, and each level in the browser's history."""

from contextlib import suppress

import js
from pyodide.ffi import JsException

from shoal.browser.dom import on
from shoal.browser.ffi import Js, as_js
from shoal.editor.signal import Signal

FIGURES = ("sammon", "dendro", "radial")
VIEWS = ("list", *FIGURES)  # of a search
FIRST_VIEW = "map"


class PageAddress:
    """They follow the "#", which no request carries. A history entry's state is its depth."""

    def __init__(self) -> None:
        self.moved: Signal[int] = Signal()  # by Back or Forward, to this depth
        self.entered: Signal[None] = Signal()  # the person gave the page another address
        self._depth = js.history.state if isinstance(js.history.state, int) else 0
        self.view, self.query = _read()
        on(js.window, "popstate", self._on_pop)
        self.move_to(0)  # a reload keeps the entries of levels that are gone

    def keep(self, view: str, query: str) -> None:
        if (view, query) != (self.view, self.query):
            self.view, self.query = view, query
            self._write()

    def push(self, depth: int) -> None:
        self._depth = depth
        js.history.pushState(depth, "")

    def move_to(self, depth: int) -> None:
        """The page has gone there by itself, so the history follows."""
        steps, self._depth = depth - self._depth, depth
        if steps:
            js.history.go(steps)

    def _write(self) -> None:
        fields = {"view": "" if self.view == FIRST_VIEW else self.view, "q": self.query}
        after = js.URLSearchParams.new(as_js({k: v for k, v in fields.items() if v})).toString()
        address = js.location.href.partition("#")[0] + (after and f"#{after}")
        with suppress(JsException):  # Safari refuses more than 100 changes in a short while
            js.history.replaceState(js.history.state or 0, "", address)

    def _on_pop(self, event: Js) -> None:
        if not isinstance(event.state, int):
            self._depth = 0
            self.view, self.query = _read()
            self.entered.send(None)
            return
        self._write()
        if event.state != self._depth:
            self._depth = event.state
            self.moved.send(event.state)


def _read() -> tuple[str, str]:
    fields = js.URLSearchParams.new(js.location.hash.removeprefix("#"))
    return fields.get("view") or FIRST_VIEW, fields.get("q") or ""
