"""Ties search to the page. The rest of the package loads when it is first used."""

from functools import cache, partial
from typing import TYPE_CHECKING

from shoal.browser.dom import button, el, find, icon, on
from shoal.browser.ffi import Js
from shoal.model.settings import AS_PUBLISHED
from shoal.ui.app import App
from shoal.ui.shell.menus import add_entry

if TYPE_CHECKING:
    from shoal.ui.search.explorer import Explorer

VIEWS = ("list", "sammon", "dendro", "radial")


def install(app: App) -> None:
    view, box = el("div", id="explorer"), find("#search")

    @cache
    def explorer() -> "Explorer":
        from shoal.ui.search.screen import assemble

        return assemble(app, view)

    def filters() -> None:
        from shoal.ui.search.filters import open_filters

        open_filters(explorer())

    def item_actions() -> Js | None:
        if (item_id := app.selection.only) is None:
            return None
        like = button("More like this", lambda: explorer().more_like(item_id))
        return el("section", el("div", like, class_="row"))

    for name in VIEWS:
        app.views.add(name, view, lambda: explorer().settle())
    on(box, "input", lambda _: explorer().search())
    on(box, "keydown", lambda event: explorer().search() if event.key == "Enter" else None)
    box.after(
        button(icon("filter"), filters, aria_label="Filters", title="Filters", class_="plain")
    )
    app.keys.add("/", "Search", partial(_focus, box))
    app.details.add(item_actions, order=15)
    _install_preset(app)


def _focus(box: Js) -> None:
    box.focus()
    box.select()


def _install_preset(app: App) -> None:
    def switch() -> None:
        app.edit("As published", lambda library: AS_PUBLISHED.change(not AS_PUBLISHED.get(library)))

    def show() -> None:
        entry.ariaPressed = AS_PUBLISHED.get(app.library)

    entry = add_entry("more", "As published", switch, aria_pressed="false")
    entry.append(el("small", "the papers’ own methods"))
    app.store.changed.listen(lambda diff: show() if diff.after.settings else None)
