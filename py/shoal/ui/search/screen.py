"""Puts the bar, the figure and the results on the page, and keeps them showing the top level."""

from collections.abc import Callable

from shoal.browser.dom import find
from shoal.browser.ffi import Js
from shoal.ui.search.bar import Bar
from shoal.ui.search.explorer import Explorer
from shoal.ui.search.figure import Drawing, Figure
from shoal.ui.search.picture import list_picture, png_of_svg
from shoal.ui.search.results import ResultsPane


class Screen:
    def __init__(
        self,
        view: Js,
        pane: ResultsPane,
        figure: Figure,
        drawings: dict[str, Drawing],
        light_map: Callable[[set[str] | None], object],
    ) -> None:
        """`drawings` are by the names of their views."""
        self._explorer: Explorer = figure.explorer
        self._view, self._pane, self._figure, self._drawings = view, pane, figure, drawings
        self._bar, self._light_map = Bar(self._explorer), light_map
        self._lit: set[str] | None = None
        find("#above-stage").append(self._bar.element)
        view.append(figure.element)
        self._explorer.changed.listen(lambda _: self._show())
        self._explorer.picked.listen(lambda _: self._show_picks())
        figure.theme.changed.listen(lambda _: figure.redraw())

    async def png(self) -> Js | None:
        if self._view.hidden:
            return None
        explorer, theme = self._explorer, self._figure.theme
        svg = list_picture(explorer, theme) if explorer.view == "list" else self._figure.svg()
        return await png_of_svg(svg, theme.paper)

    def _show(self) -> None:
        explorer, bar, pane = self._explorer, self._bar, self._pane
        bar.element.hidden = pane.element.hidden = not explorer.is_showing
        home = self._view if explorer.view == "list" else find("#middle")
        if pane.element.parentElement != home:
            home.append(pane.element)
        if explorer.is_showing:
            bar.render()
            pane.render()
        self._figure.show(self._drawings.get(explorer.view))
        self._light()

    def _show_picks(self) -> None:
        self._pane.render_picks()
        self._figure.mark()
        self._light()

    def _light(self) -> None:
        hits = set(self._explorer.listed_ids()) if self._explorer.is_narrowed else None
        if hits != self._lit:
            self._lit = hits
            self._light_map(hits)
