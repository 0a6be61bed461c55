"""The Radial view: keywords that can be dragged, and the documents that follow them."""

from shoal.browser.ffi import Js
from shoal.editor.jobs import Jobs
from shoal.editor.search.labels import Disc
from shoal.editor.search.radial import Radial
from shoal.editor.search.trail import Part
from shoal.editor.worker import Worker
from shoal.ui.search.delegation import number_at
from shoal.ui.search.figure import Figure
from shoal.ui.search.radial_controls import RadialControls
from shoal.ui.search.radial_plot import RadialPlot
from shoal.ui.shell.frames import Frames
from shoal.writers.markup import Markup

DRAG_TOLERANCE = 3  # pixels that a press may move and still be a click
# What the arrow keys multiply a keyword's position by.
NUDGES = {"ArrowRight": 1 + 0.1j, "ArrowLeft": 1 - 0.1j, "ArrowUp": 1.08, "ArrowDown": 1 / 1.08}


class RadialView:
    def __init__(self, figure: Figure, frames: Frames, jobs: Jobs, worker: Worker) -> None:
        self._figure, self._explorer = figure, figure.explorer
        self._controls = RadialControls(figure, jobs, worker)
        self._plot = RadialPlot(figure, frames)
        self._press: tuple[int, complex] | None = None  # the keyword, and where it was pressed
        self._is_dragging = False
        self._hovered: int | None = None
        figure.listen(self, "pointerdown", self._on_press)
        figure.listen(self, "pointermove", self._on_move)
        figure.listen(self, "pointerup", self._on_release)
        figure.listen(self, "pointercancel", self._on_cancel)
        figure.listen(self, "pointerleave", lambda _: self._hover(None))
        figure.listen(self, "keydown", self._on_key)

    @property
    def _radial(self) -> Radial:
        return self._explorer.results.radial

    def draw(self, width: int, height: int) -> Markup:
        self._controls.render()
        self._press = self._hovered = None
        return self._plot.draw(width, height)

    def mark(self) -> None:
        self._plot.mark()

    def _on_press(self, event: Js) -> None:
        if event.button == 0 and (keyword := number_at(event, "anchor")) is not None:
            self._press, self._is_dragging = (keyword, self._figure.pointer(event)), False
            self._figure.sheet.setPointerCapture(event.pointerId)

    def _on_move(self, event: Js) -> None:
        at = self._figure.pointer(event)
        if self._press is None:
            self._hover(self._plot.hit_at(at))
        elif self._is_dragging or abs(at - self._press[1]) > DRAG_TOLERANCE:
            self._is_dragging = True
            self._move(self._press[0], at)

    def _on_release(self, event: Js) -> None:
        press, self._press = self._press, None
        if press:
            if self._is_dragging:
                self._plot.settle()
            else:
                self._show_keyword(press[0])
        elif (hit := self._plot.hit_at(self._figure.pointer(event))) is None:
            self._explorer.show(None)
            self._explorer.selection.select()
        elif event.shiftKey or event.ctrlKey or event.metaKey:
            self._explorer.selection.toggle(self._explorer.results.ids[hit])
        else:
            self._explorer.selection.select([self._explorer.results.ids[hit]])

    def _on_cancel(self, _: Js) -> None:
        self._press = None
        self._plot.settle()

    def _on_key(self, event: Js) -> None:
        if (keyword := number_at(event, "anchor")) is None:
            return
        if event.key in NUDGES:
            event.preventDefault()
            self._move(
                keyword, self._plot.on_screen(self._radial.anchors[keyword] * NUDGES[event.key])
            )
            self._plot.settle()
        elif event.key == "Enter":
            self._show_keyword(keyword)

    def _move(self, keyword: int, to: complex) -> None:
        self._radial.move(keyword, self._plot.from_screen(to))
        self._plot.follow(keyword)

    def _show_keyword(self, number: int) -> None:
        keyword = self._radial.keywords[number]
        part = Part(keyword.word, keyword.hits)
        self._explorer.show(None if part == self._explorer.results.shown else part)

    def _hover(self, hit: int | None) -> None:
        if hit == self._hovered:
            return
        self._hovered, results = hit, self._explorer.results
        item = None if hit is None else self._explorer.library.items.get(results.ids[hit])
        self._figure.sheet.style.cursor = "pointer" if item else ""
        if item is None or hit is None:
            self._figure.popup.hide()
        else:
            note = results.marker.snippet(item.text) or item.source
            self._figure.popup.open_note(item.label, note, Disc(self._plot.points[hit], 10))
