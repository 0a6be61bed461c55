"""The bar above the stage: Back, breadcrumbs, the level, and keywords that refine the query."""

from shoal.browser.dom import button, el, icon
from shoal.model.queries import Clause
from shoal.model.wording import counted
from shoal.ui.search.delegation import on_numbered
from shoal.ui.search.explorer import Explorer
from shoal.ui.search.settings import open_settings
from shoal.writers.markup import join, tag

CHIPS = 12


class Bar:
    def __init__(self, explorer: Explorer) -> None:
        self._explorer = explorer
        self._back = button(icon("back"), self._go_back, aria_label="Back", class_="plain")
        self._crumbs = el("nav", aria_label="Levels", class_="crumbs")
        self._count = el("span", role="status", class_="faint hit-count")
        self._chips = el("div", role="group", aria_label="Refine", class_="chips refiners")
        self._clear = button(icon("close"), explorer.clear, aria_label="Clear", class_="plain")
        settings = button("Clustering", lambda: open_settings(explorer), class_="plain")
        parts = self._back, self._crumbs, self._count, self._chips, settings, self._clear
        self.element = el("div", *parts, id="search-bar", hidden=True)
        on_numbered(self._crumbs, "depth", explorer.go_to)
        on_numbered(self._chips, "keyword", self._refine)

    def render(self) -> None:
        explorer = self._explorer
        trail, results = explorer.trail, explorer.results
        self._back.disabled = trail.depth == 0
        self._clear.hidden = not explorer.is_narrowed and trail.top.scope.group is None
        self._crumbs.innerHTML = join(
            *(
                tag("button", level.title, type="button", class_="plain", data_depth=depth)
                for depth, level in enumerate(trail.levels[: trail.depth])
            ),
            tag("b", trail.top.title, aria_current="true", dir="auto"),
        )
        count = counted(len(results.ids), "hit" if trail.top.scope.is_ranked else "item")
        self._count.textContent = f"{count} · level {trail.depth + 1}"
        self._chips.innerHTML = join(
            *(
                tag("button", keyword.word, type="button", class_="chip", data_keyword=number)
                for number, keyword in enumerate(results.analysis.keywords[:CHIPS])
            )
        )

    def _go_back(self) -> None:
        self._explorer.go_to(self._explorer.trail.depth - 1)

    def _refine(self, keyword: int) -> None:
        word = self._explorer.results.analysis.keywords[keyword].word
        self._explorer.refine([Clause(word, required=True)])
