"""Ties search to the page. The rest of the package loads when it is first used."""

from functools import cache, partial
from typing import TYPE_CHECKING

from shoal.browser.dom import button, el, find, icon, on
from shoal.browser.ffi import Js
from shoal.model.settings import AS_PUBLISHED
from shoal.ui.app import App
from shoal.ui.library import item_actions
from shoal.ui.search.address import FIRST_VIEW, VIEWS, PageAddress
from shoal.ui.shell.edits import Edits
from shoal.ui.shell.menus import add_entry
from shoal.ui.shell.scope import Scope
from shoal.writers.markup import join

if TYPE_CHECKING:
    from shoal.ui.search.explorer import Explorer


def install(app: App) -> None:
    view, box, address = el("div", id="explorer"), find("#search"), PageAddress()
    explorer = cache(lambda: _assemble(app, view, address))
    has_opened = False

    def filters() -> None:
        from shoal.ui.search.filters import open_filters

        open_filters(explorer())

    def like_button() -> Js | None:
        if (item_id := app.selection.only) is None:
            return None
        like = button("More like this", lambda: explorer().more_like(item_id))
        return el("section", el("div", like, class_="row"))

    def follow_address() -> None:
        wanted = address.view if address.view in (*VIEWS, "collage") else FIRST_VIEW
        if address.query or explorer.cache_info().currsize:
            box.value = address.query
            explorer().search()
        if address.query or wanted != app.views.current:
            app.views.open(wanted)

    def on_opened() -> None:
        nonlocal has_opened
        if not has_opened:
            follow_address()
        elif explorer.cache_info().currsize:
            explorer().clear()
        has_opened = True

    def is_showing() -> bool:
        return app.views.current in VIEWS

    def remove_listed() -> None:
        if keys := app.selection.keys.intersection(explorer().listed_ids()):
            item_actions.remove(app.edits, keys)

    for name in VIEWS:
        app.views.add(name, view, lambda: explorer().settle())
    on(box, "input", lambda _: explorer().search())
    on(box, "keydown", lambda event: explorer().search() if event.key == "Enter" else None)
    box.after(
        button(icon("filter"), filters, aria_label="Filters", title="Filters", class_="plain")
    )
    app.keys.add("/", "Search", partial(_focus, box))
    for keys, description, action in (
        ("Ctrl+A", "Select all that is listed", lambda: explorer().select_listed()),
        ("Delete Backspace", "Remove what is selected", remove_listed),
        ("Escape", "Cancel a drag, or select nothing", lambda: app.selection.select()),
    ):
        app.keys.add(keys, description, action, is_showing, scope=Scope.VIEW)
    app.details.add(like_button, order=15)
    app.views.changed.listen(lambda name: address.keep(name, address.query))
    app.stored.opened.listen(lambda _: on_opened())
    address.entered.listen(lambda _: follow_address())
    _install_preset(app.edits)


def _assemble(app: App, view: Js, address: PageAddress) -> "Explorer":
    from shoal.ui.search.dendro import Dendro
    from shoal.ui.search.explorer import Explorer
    from shoal.ui.search.figure import Drawing, Figure
    from shoal.ui.search.listing import listed_rows, listed_title
    from shoal.ui.search.radial import RadialView
    from shoal.ui.search.results import ResultsPane
    from shoal.ui.search.sammon import Sammon
    from shoal.ui.search.screen import Screen
    from shoal.ui.search.snippet_list import SnippetList

    def mark_reader(_: None) -> None:
        app.reader.marked = explorer.results.marker.marked if explorer.is_showing else join

    explorer = Explorer(app.edits, app.selection, app.views, address)
    figure = Figure(explorer, app.theme)
    drawings: dict[str, Drawing] = {
        "sammon": Sammon(figure),
        "dendro": Dendro(figure),
        "radial": RadialView(figure, app.frames, app.jobs, app.worker),
    }
    pane = ResultsPane(explorer, SnippetList(explorer, app.stored.blobs, app.reader, app.details))
    screen = Screen(view, pane, figure, drawings, app.map.light)
    explorer.changed.listen(mark_reader)
    app.exports.add_listing(
        partial(listed_rows, explorer), Scope.VIEW, partial(listed_title, explorer)
    )
    app.exports.add("png", screen.png, Scope.VIEW)
    return explorer


def _focus(box: Js) -> None:
    box.focus()
    box.select()


def _install_preset(edits: Edits) -> None:
    def switch() -> None:
        edits.edit(
            "As published", lambda library: AS_PUBLISHED.change(not AS_PUBLISHED.get(library))
        )

    def show() -> None:
        entry.ariaPressed = AS_PUBLISHED.get(edits.library)

    entry = add_entry("more", "As published", switch, aria_pressed="false")
    entry.append(el("small", "the papers’ own methods"))
    edits.store.changed.listen(lambda diff: show() if diff.after.settings else None)
