"""Puts the bar, the figure and the results on the page, and keeps them showing the top level."""

from collections.abc import Callable
from functools import cached_property, partial

from shoal.browser.dom import find
from shoal.browser.ffi import Js
from shoal.editor.edits import Edits
from shoal.ui.search.address import FIGURES
from shoal.ui.search.bar import Bar
from shoal.ui.search.explorer import Explorer
from shoal.ui.search.figure import Drawing, Figure
from shoal.ui.search.listing import listed_rows, listed_title
from shoal.ui.search.results import ResultsPane
from shoal.ui.search.snippet_list import SnippetList
from shoal.ui.shell.scope import Scope
from shoal.ui.shell.shell import Shell


class Screen:
    def __init__(
        self,
        view: Js,
        edits: Edits,
        shell: Shell,
        explorer: Explorer,
        snippets: SnippetList,
        light_map: Callable[[set[str] | None], object],
    ) -> None:
        self._view, self._edits, self._frames = view, edits, shell.frames
        self._explorer, self._light_map = explorer, light_map
        self._bar, self._pane = Bar(explorer), ResultsPane(explorer, snippets)
        self._figure = Figure(explorer, shell.theme)
        self._lit: set[str] | None = None
        find("#above-stage").append(self._bar.element)
        view.append(self._figure.element)
        explorer.changed.listen(lambda _: self._show())
        explorer.picked.listen(lambda _: self._show_picks())
        shell.theme.changed.listen(lambda _: self._figure.redraw())
        shell.exports.add_listing(
            partial(listed_rows, explorer), Scope.VIEW, partial(listed_title, explorer)
        )
        shell.exports.add("png", self._png, Scope.VIEW)

    @cached_property
    def _drawings(self) -> dict[str, Drawing]:
        """By the names of their views. A search on the Map or in the List needs none."""
        from shoal.ui.search.dendro import Dendro
        from shoal.ui.search.radial import RadialView
        from shoal.ui.search.sammon import Sammon

        return {
            "sammon": Sammon(self._figure),
            "dendro": Dendro(self._figure),
            "radial": RadialView(self._figure, self._frames, self._edits.jobs, self._edits.worker),
        }

    async def _png(self) -> Js | None:
        from shoal.ui.search.picture import list_picture, png_of_svg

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
        self._figure.show(self._drawings[explorer.view] if explorer.view in FIGURES else None)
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
