"""Puts the bar, the figure and the results on the page, and keeps them showing the top level."""

from shoal.browser.dom import find
from shoal.browser.ffi import Js
from shoal.ui.app import App
from shoal.ui.search.bar import Bar
from shoal.ui.search.dendro import Dendro
from shoal.ui.search.explorer import Explorer
from shoal.ui.search.figure import Drawing, Figure
from shoal.ui.search.picture import list_picture, png_of_svg
from shoal.ui.search.radial import RadialView
from shoal.ui.search.results import ResultsPane
from shoal.ui.search.sammon import Sammon
from shoal.writers.rows import Row


def assemble(app: App, view: Js) -> Explorer:
    explorer = Explorer(app)
    bar, pane, figure = Bar(explorer), ResultsPane(explorer), Figure(explorer)
    drawings: dict[str, Drawing] = {
        "sammon": Sammon(figure),
        "dendro": Dendro(figure),
        "radial": RadialView(figure),
    }
    find("#above-stage").append(bar.element)
    view.append(figure.element)
    lit: set[str] | None = None

    def light_map() -> None:
        nonlocal lit
        results = explorer.results
        hits = set(results.ids_of(results.listed())) if explorer.is_narrowed else None
        if hits != lit:
            app.map.light(lit := hits)

    def show() -> None:
        current = app.views.current
        bar.element.hidden = pane.element.hidden = not explorer.is_showing
        home = view if current == "list" else find("#middle")
        if pane.element.parentElement != home:
            home.append(pane.element)
        if explorer.is_showing:
            bar.render()
            pane.render()
        figure.show(drawings.get(current))
        light_map()

    def show_picks() -> None:
        pane.render_picks()
        figure.mark()
        light_map()

    def rows() -> list[Row] | None:
        if not (explorer.is_narrowed and explorer.is_showing):
            return None
        results, library = explorer.results, app.library
        names = [[c.name] if c.name else [] for c in results.analysis.clusters]
        return [
            Row(library.items[item_id], names[results.cluster_of[hit]], library.cards.get(item_id))
            for hit, item_id in enumerate(results.ids)
        ]

    async def png() -> Js | None:
        if view.hidden:
            return None
        svg = list_picture(explorer) if app.views.current == "list" else figure.svg()
        return await png_of_svg(svg, app.theme.paper)

    explorer.changed.listen(lambda _: show())
    explorer.picked.listen(lambda _: show_picks())
    app.theme.changed.listen(lambda _: figure.redraw())
    app.exports.add_listing(rows)
    app.exports.add("png", png)
    return explorer
