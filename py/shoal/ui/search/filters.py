"""Filters by what the hits have in common. Each writes its operator into the query."""

from functools import partial

from shoal.browser.dom import button, el
from shoal.browser.ffi import Js
from shoal.editor.search.facets import Facet, facets
from shoal.protocol.queries import clauses
from shoal.ui.search.explorer import Explorer
from shoal.ui.shell.dialogs import open_dialog

SYNTAX = (
    'You can type these too: "a phrase", +needed, -unwanted, site:example.org, tag:baking, '
    "folder:Kitchen, author:Darwin, kind:pdf, status:dead, year:2020, after:2019-03, before:2021."
)


def open_filters(explorer: Explorer) -> None:
    library = explorer.library
    ids = explorer.results.ids if explorer.is_showing else library.items
    items = [library.items[key] for key in ids if key in library.items]
    present = list(clauses(explorer.trail.top.scope.query))
    offered = facets(items)
    # A filter that no hit offers, as when there are none, must still be there to switch off.
    others = set(present).difference(f.clause for values in offered.values() for f in values)
    if in_force := [Facet(str(c), len(items), c) for c in present if c.narrows and c in others]:
        offered = {"In force": in_force} | offered

    def choose(facet: Facet) -> None:
        dialog.close()
        explorer.refine(facet.clause)

    def chip(facet: Facet) -> Js:
        is_on = facet.clause in present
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
        for heading, values in offered.items()
    )
    dialog = open_dialog("Filters", *sections, el("p", SYNTAX, class_="faint"))
