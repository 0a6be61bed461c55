"""Radial's switches, its zoom, and the two lists that add and drop keywords."""

from collections.abc import Callable
from functools import partial

from shoal.browser.dom import button, el, icon
from shoal.browser.ffi import Js
from shoal.editor.jobs import Jobs
from shoal.editor.search.radial import MOST_DOCUMENTS, Radial
from shoal.editor.worker import Worker
from shoal.protocol.jobs.search import ARRANGE
from shoal.ui.search.delegation import on_numbered, set_markup
from shoal.ui.search.figure import Figure
from shoal.writers.markup import join, tag

SWITCHES = {
    "shows_grid": "Grid",
    "shows_rim": "Rim",
    "is_projected": "Projection",
    "is_radius_locked": "Lock radius",
}


class RadialControls:
    def __init__(self, figure: Figure, jobs: Jobs, worker: Worker) -> None:
        self._figure, self._worker = figure, worker
        self._switches = {name: self._switch(name) for name in SWITCHES}
        self._lists = [
            el("div", class_="chips", role="group", aria_label=name)
            for name in ("On the circle", "More keywords")
        ]
        self._note = el("p", class_="faint unplaced")
        zoom_out, zoom_in = (
            button(
                icon(shape),
                self._changing(partial(Radial.zoom, steps=steps)),
                aria_label=name,
                title=name,
            )
            for shape, steps, name in (("minus", -1, "Zoom out"), ("plus", 1, "Zoom in"))
        )
        arrange = button("Arrange", lambda: jobs.run("", self._arrange))
        switches = (el("label", box, SWITCHES[name]) for name, box in self._switches.items())
        panel = el(
            "div",
            el("div", arrange, zoom_out, zoom_in, class_="row"),
            el("div", *switches, class_="switches"),
            self._note,
            *(part for chips in self._lists for part in (el("h3", chips.ariaLabel), chips)),
            id="radial-controls",
        )
        figure.element.append(panel)
        on_numbered(panel, "keyword", lambda number: self._changing(lambda r: r.toggle(number))())

    def render(self) -> None:
        results = self._figure.explorer.results
        radial = results.radial
        for name, box in self._switches.items():
            box.checked = getattr(radial, name)
        for chips, is_shown in zip(self._lists, (True, False), strict=True):
            entries = (
                tag("button", keyword.word, type="button", class_="chip", data_keyword=number)
                for number, keyword in enumerate(radial.keywords)
                if (number in radial.anchors) == is_shown
            )
            set_markup(chips, join(*entries), "keyword")
        total = len(results.ids)
        note = f"Not shown, with none of these keywords: {total - radial.placed:,} of {total:,}."
        if radial.placed > MOST_DOCUMENTS:
            note += f" Of the others, the first {MOST_DOCUMENTS:,} are drawn."
        self._note.textContent = note

    def _switch(self, name: str) -> Js:
        flip = self._changing(lambda radial: setattr(radial, name, not getattr(radial, name)))
        return el("input", type="checkbox", on_change=lambda _: flip())

    def _changing(self, change: Callable[[Radial], object]) -> Callable[[], None]:
        def act() -> None:
            change(self._figure.explorer.results.radial)
            self._figure.redraw()

        return act

    async def _arrange(self) -> None:
        explorer = self._figure.explorer
        radial = explorer.results.radial
        if numbers := list(radial.anchors):
            turns = await self._worker.call(ARRANGE, tuple(radial.keywords[n] for n in numbers))
            if numbers == list(radial.anchors):
                self._changing(lambda _: radial.arrange(turns))()
