"""Filters by site, year, kind, old folder and tag. Each writes its operator into the query."""

from functools import partial

from shoal.browser.dom import button, el
from shoal.browser.ffi import Js
from shoal.editor.search.facets import Facet, facets
from shoal.model.queries import clauses
from shoal.ui.search.explorer import Explorer
from shoal.ui.shell.dialogs import open_dialog

SYNTAX = (
    'You can type these too: "a phrase", +needed, -unwanted, site:example.org, tag:baking, '
    "folder:Kitchen, kind:pdf, after:2019-03, before:2021."
)


def open_filters(explorer: Explorer) -> None:
    library = explorer.app.library
    ids = explorer.results.ids if explorer.is_showing else library.items
    items = [library.items[key] for key in ids if key in library.items]
    present = set(clauses(explorer.trail.top.scope.query))

    def choose(facet: Facet) -> None:
        dialog.close()
        explorer.refine(facet.clauses)

    def chip(facet: Facet) -> Js:
        is_on = present.issuperset(facet.clauses)
        made = button(facet.label, partial(choose, facet), class_="chip", aria_pressed=is_on)
        made.append(el("small", f"{facet.count:,}"))
        return made

    sections = (
        el(
            "section",
            el("h3", heading),
            el("div", *map(chip, values), class_="chips"),
            class_="field",
        )
        for heading, values in facets(items).items()
    )
    dialog = open_dialog("Filters", *sections, el("p", SYNTAX, class_="faint"))
