"""The clusters, the keyword table and the snippet list. Alone they are the List view."""

from html import escape

from shoal.browser.dom import button, el, icon
from shoal.editor.search.trail import Level, Part, Results
from shoal.language.wording import counted
from shoal.ui.search.delegation import on_numbered, set_markup
from shoal.ui.search.explorer import Explorer
from shoal.ui.search.snippet_list import SnippetList
from shoal.ui.shell.theme import group_colour
from shoal.writers.markup import Markup, join, tag


class ResultsPane:
    def __init__(self, explorer: Explorer, snippets: SnippetList) -> None:
        self._explorer = explorer
        self._drawn: tuple[Results, Part | None, set[int]] | None = None
        self._level: Level | None = None
        self._listed = Part("", ())
        self._list = snippets
        self._legend = el("div", role="group", aria_label="Clusters", class_="chips legend")
        self._table = el("div", role="group", aria_label="Keywords", class_="keyword-table")
        self._title = el("h3", dir="auto")
        self._select = button("Select all", self._toggle_selected)
        self._unlisted = button("", self._deselect_unlisted, class_="plain unlisted")
        self._drill = button("Drill down", self._drill_down)
        self._all = button("Show all", lambda: explorer.show(None), class_="plain")
        self._fold = button(icon("chevron"), self._toggle_fold, class_="plain fold")
        self._fold.ariaLabel, self._fold.ariaExpanded = "Results", "true"
        actions = self._unlisted, self._select, self._drill, self._all
        self._part = el("div", self._title, *actions, class_="row part")
        head = el("div", self._legend, self._fold, class_="results-head")
        body = el(
            "div", self._table, el("div", self._part, self._list.element), class_="results-body"
        )
        self.element = el("section", head, body, id="results", aria_label="Results", hidden=True)
        on_numbered(self._legend, "cluster", self._show_cluster)
        on_numbered(self._table, "keyword", explorer.tick, "change")

    def render(self) -> None:
        """The items may have changed, even if the analysis has not."""
        self.render_picks()
        self._list.refresh()

    def render_picks(self) -> None:
        explorer = self._explorer
        results, selected = explorer.results, explorer.selection.keys
        if self._drawn != (state := (results, results.shown, set(results.ticked))):
            is_same_list = self._level is explorer.trail.top and results.is_revision
            keeps_place = bool(is_same_list and self._drawn and self._drawn[0] is not results)
            self._drawn, self._level, self._listed = (
                state,
                explorer.trail.top,
                results.listed_part(),
            )
            listed = list(self._listed.hits)
            set_markup(self._table, self._keywords(listed), "keyword")
            self._list.show(listed, keeps_place=keeps_place)
            self._title.textContent = f"{self._listed.name}: {counted(len(listed), 'item')}"
            self._all.hidden = not (results.shown or results.ticked)
            self._drill.hidden = not 1 < len(listed) < len(results.ids)
            self._select.hidden = not listed
        self.element.classList.toggle("empty", not results.ids)
        set_markup(self._legend, self._clusters(), "cluster")
        self._select.ariaPressed = results.is_selected(self._listed.hits, selected)
        unlisted = len(selected.difference(results.ids_of(self._listed.hits))) if selected else 0
        self._unlisted.hidden = not unlisted
        self._unlisted.textContent = f"Deselect {unlisted:,} not listed"
        self._list.mark_selected()

    def _clusters(self) -> Markup:
        results, selected = self._explorer.results, self._explorer.selection.keys
        return join(
            *(
                tag(
                    "button",
                    tag("span", class_="dot", style=f"background:{group_colour(cluster.colour)}"),
                    part.name,
                    tag("small", f"{len(part.hits):,}"),
                    "⚑" if results.is_selected(part.hits, selected) else None,
                    type="button",
                    class_="chip",
                    aria_pressed=part == results.shown,
                    data_cluster=number,
                )
                for number, (part, cluster) in enumerate(
                    zip(results.clusters, results.analysis.clusters, strict=True)
                )
            )
        )

    def _keywords(self, listed: list[int]) -> Markup:
        """Rows keep their places as boxes are ticked, and count what is still listed."""
        results = self._explorer.results
        everything = results.shown.hits if results.shown else range(len(results.ids))
        counts = results.counts.among(everything)
        left = dict(results.counts.among(listed) if results.ticked else counts)
        words = results.analysis.keywords
        rows = (
            _keyword_row(n, words[n].word, left.get(n, 0), n in results.ticked) for n, _ in counts
        )
        return Markup("".join(rows))

    def _show_cluster(self, number: int) -> None:
        results = self._explorer.results
        part = results.clusters[number]
        self._explorer.show(None if part == results.shown else part)

    def _toggle_selected(self) -> None:
        """Exactly what is listed, or if that is selected already, nothing."""
        explorer = self._explorer
        if explorer.selection.keys == set(explorer.listed_ids()):
            explorer.selection.select()
        else:
            explorer.select_listed()

    def _deselect_unlisted(self) -> None:
        selection = self._explorer.selection
        selection.select(selection.keys.intersection(self._explorer.listed_ids()))

    def _drill_down(self) -> None:
        self._deselect_unlisted()
        self._explorer.drill(self._listed)

    def _toggle_fold(self) -> None:
        self._fold.ariaExpanded = not self.element.classList.toggle("folded")


def _keyword_row(number: int, word: str, count: int, is_ticked: bool) -> str:
    """Without `tag`, which would take milliseconds over a hundred rows."""
    state = " checked" if is_ticked else "" if count else " disabled"
    return (
        f'<label><input type="checkbox" data-keyword="{number}"{state}>'
        f"<span>{escape(word)}</span><small>{count:,}</small></label>"
    )
