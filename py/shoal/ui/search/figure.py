"""The frame in which Sammon, Dendro and Radial draw."""

from collections.abc import Callable
from typing import Protocol

import js
from pyodide.ffi import create_proxy

from shoal.browser.dom import el, on
from shoal.browser.ffi import Js, as_js, options
from shoal.editor.search.trail import Results
from shoal.ui.search.explorer import Explorer
from shoal.ui.search.popup import Popup
from shoal.ui.search.shapes import svg
from shoal.ui.shell.frames import prefers_stillness
from shoal.ui.shell.theme import Theme
from shoal.writers.markup import Markup, join

ZOOM_MILLISECONDS = 320
FAR, NEAR = {"transform": "scale(0.3)", "opacity": 0}, {"transform": "scale(3)", "opacity": 0}
HERE = {"transform": "scale(1)", "opacity": 1}


class Drawing(Protocol):
    def draw(self, width: int, height: int) -> Markup:
        """The content of an SVG of this size. There is at least one hit."""

    def mark(self) -> None:
        """Show what is selected, and which part is listed."""


class Figure:
    def __init__(self, explorer: Explorer, theme: Theme) -> None:
        self.explorer, self.theme = explorer, theme
        self.sheet = el("div", class_="sheet")
        self.popup = Popup(explorer, self.sheet)
        self.element = el("div", self.sheet, id="figure", hidden=True)
        self.size = 0, 0
        self.origins: dict[int, complex] = {}  # by depth: where the drill-down from it was made
        self._drawing: Drawing | None = None
        self._drawn: tuple[Results, int] | None = None
        self._svg: Js = None
        js.ResizeObserver.new(create_proxy(lambda *_: self._on_resize())).observe(self.sheet)

    def listen(self, drawing: Drawing, kind: str, listener: Callable[[Js], object]) -> None:
        """For events on the sheet while that drawing is on it."""

        def heard(event: Js) -> None:
            if self._drawing is drawing and not event.target.closest(".popup"):
                listener(event)

        on(self.sheet, kind, heard)

    def find(self, selector: str) -> Js:
        return self._svg.querySelector(selector)

    def find_all(self, selector: str) -> Js:
        return self._svg.querySelectorAll(selector)

    def pointer(self, event: Js) -> complex:
        box = self.sheet.getBoundingClientRect()
        return complex(event.clientX - box.x, event.clientY - box.y)

    def show(self, drawing: Drawing | None) -> None:
        now = self.explorer.results, self.explorer.trail.depth
        before, is_same_view = self._drawn, drawing is self._drawing
        self._drawing, self._drawn = drawing, now
        self.element.hidden = drawing is None
        self.element.classList.toggle("empty", not now[0].ids)
        if not (is_same_view and before == now):
            self.redraw(now[1] - before[1] if before and is_same_view else 0)

    def redraw(self, levels_down: int = 0) -> None:
        self.popup.hide()
        old, self._svg = self._svg, None
        if self._drawing:
            self.size = width, height = self.sheet.clientWidth, self.sheet.clientHeight
            has_room = self.explorer.results.ids and min(width, height) > 60
            content = self._drawing.draw(width, height) if has_room else join()
            self.sheet.insertAdjacentHTML("afterbegin", svg(content, width, height))
            self._svg = self.sheet.firstElementChild
            self.mark()
        if old and self._svg and levels_down and not prefers_stillness():
            self._zoom(old, levels_down > 0)
        elif old:
            old.remove()

    def mark(self) -> None:
        if self._drawing and self._svg.firstElementChild:
            self._drawing.mark()
            self.popup.refresh()

    def svg(self) -> str:
        written: str = js.XMLSerializer.new().serializeToString(self._svg)
        return written

    def _zoom(self, old: Js, is_inward: bool) -> None:
        """The new level grows out of the part that was opened, and shrinks back into it."""
        origin = self.origins.get(self.explorer.trail.depth - is_inward, complex(*self.size) / 2)
        timing = options(duration=ZOOM_MILLISECONDS, easing="ease-in-out")
        old.style.transformOrigin = self._svg.style.transformOrigin = (
            f"{origin.real}px {origin.imag}px"
        )
        old.toggleAttribute("inert")
        self._svg.animate(as_js([FAR if is_inward else NEAR, HERE]), timing)
        leaving = old.animate(as_js([HERE, NEAR if is_inward else FAR]), timing)
        on(leaving, "finish", lambda _: old.remove())

    def _on_resize(self) -> None:
        if self._drawing and self.size != (self.sheet.clientWidth, self.sheet.clientHeight):
            self.redraw()
