"""The bar above the stage: Back, breadcrumbs, the level, and keywords that refine the query."""

from collections.abc import Iterator
from functools import partial

from shoal.browser.dom import button, el, fill, icon
from shoal.browser.ffi import Js
from shoal.language.wording import counted
from shoal.protocol.queries import Clause, hints
from shoal.ui.search.delegation import on_numbered
from shoal.ui.search.explorer import Explorer
from shoal.ui.search.settings import open_settings
from shoal.writers.markup import join, tag

CHIPS = 12
MOST_REMARKS = 3  # of one kind, since a pasted paragraph has many unknown words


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
        self._remarks = el("div", role="status", class_="remarks")
        self.element = el("div", *parts, self._remarks, id="search-bar", hidden=True)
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
        fill(self._remarks, *self._remarks_on_query())

    def _remarks_on_query(self) -> Iterator[Js]:
        """Wherever the search is not for just what was typed."""
        explorer, words = self._explorer, self._explorer.results.analysis.words
        for hint in hints(explorer.trail.top.scope.query):
            yield el("p", hint)
        for typed, sought in words.corrections[:MOST_REMARKS]:
            insist = button(f"Search for “{typed}” instead", partial(explorer.insist, typed))
            yield el("p", "Showing hits for ", el("b", sought), ". ", insist)
        if words.missing and explorer.results.ids:
            missing = ", ".join(f"“{word}”" for word in words.missing[:MOST_REMARKS])
            yield el(
                "p", f"No item has {missing}{'…' * (len(words.missing) > MOST_REMARKS) or '.'}"
            )

    def _go_back(self) -> None:
        self._explorer.go_to(self._explorer.trail.depth - 1)

    def _refine(self, keyword: int) -> None:
        word = self._explorer.results.analysis.keywords[keyword].word
        self._explorer.refine(Clause(word, required=True))
