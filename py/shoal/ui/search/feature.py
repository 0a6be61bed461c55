"""Ties search to the page. The rest of the package loads when it is first used."""

from functools import cache, partial
from typing import TYPE_CHECKING

from shoal.browser.dom import button, el, find, icon, on
from shoal.browser.ffi import Js
from shoal.editor.selection import Selection
from shoal.model.settings import AS_PUBLISHED
from shoal.ui.library import item_actions
from shoal.ui.library.reader import Reader
from shoal.ui.map.scene import MapScene
from shoal.ui.search.address import FIRST_VIEW, VIEWS, PageAddress
from shoal.ui.shell.edits import Edits
from shoal.ui.shell.exports import Exports
from shoal.ui.shell.frames import Frames
from shoal.ui.shell.keys import Keys
from shoal.ui.shell.menus import add_entry
from shoal.ui.shell.panels import Details
from shoal.ui.shell.scope import Scope
from shoal.ui.shell.theme import Theme
from shoal.ui.shell.views import Views
from shoal.ui.storage.stored_library import StoredLibrary
from shoal.writers.markup import join

if TYPE_CHECKING:
    from shoal.ui.search.explorer import Explorer


def install_search(
    edits: Edits,
    selection: Selection,
    views: Views,
    keys: Keys,
    frames: Frames,
    theme: Theme,
    details: Details,
    exports: Exports,
    stored: StoredLibrary,
    reader: Reader,
    map_scene: MapScene,
) -> None:
    view, box, address = el("div", id="explorer"), find("#search"), PageAddress()
    explorer = cache(
        lambda: _assemble(
            edits,
            selection,
            views,
            frames,
            theme,
            details,
            exports,
            stored,
            reader,
            map_scene,
            view,
            address,
        )
    )
    has_opened = False

    def filters() -> None:
        from shoal.ui.search.filters import open_filters

        open_filters(explorer())

    def like_button() -> Js | None:
        if (item_id := selection.only) is None:
            return None
        like = button("More like this", lambda: explorer().more_like(item_id))
        return el("section", el("div", like, class_="row"))

    def follow_address() -> None:
        wanted = address.view if address.view in (*VIEWS, "collage") else FIRST_VIEW
        if address.query or explorer.cache_info().currsize:
            box.value = address.query
            explorer().search()
        if address.query or wanted != views.current:
            views.open(wanted)

    def on_opened() -> None:
        nonlocal has_opened
        if not has_opened:
            follow_address()
        elif explorer.cache_info().currsize:
            explorer().clear()
        has_opened = True

    def is_showing() -> bool:
        return views.current in VIEWS

    def remove_listed() -> None:
        if keys := selection.keys.intersection(explorer().listed_ids()):
            item_actions.remove(edits, keys)

    for name in VIEWS:
        views.add(name, view, lambda: explorer().settle())
    on(box, "input", lambda _: explorer().search())
    on(box, "keydown", lambda event: explorer().search() if event.key == "Enter" else None)
    box.after(
        button(icon("filter"), filters, aria_label="Filters", title="Filters", class_="plain")
    )
    keys.add("/", "Search", partial(_focus, box))
    for chords, description, action in (
        ("Ctrl+A", "Select all that is listed", lambda: explorer().select_listed()),
        ("Delete Backspace", "Remove what is selected", remove_listed),
        ("Escape", "Cancel a drag, or select nothing", lambda: selection.select()),
    ):
        keys.add(chords, description, action, is_showing, scope=Scope.VIEW)
    details.add(like_button, order=15)
    views.changed.listen(lambda name: address.keep(name, address.query))
    stored.opened.listen(lambda _: on_opened())
    address.entered.listen(lambda _: follow_address())
    _install_preset(edits)


def _assemble(
    edits: Edits,
    selection: Selection,
    views: Views,
    frames: Frames,
    theme: Theme,
    details: Details,
    exports: Exports,
    stored: StoredLibrary,
    reader: Reader,
    map_scene: MapScene,
    view: Js,
    address: PageAddress,
) -> "Explorer":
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
        reader.marked = explorer.results.marker.marked if explorer.is_showing else join

    explorer = Explorer(edits, selection, views, address)
    figure = Figure(explorer, theme)
    drawings: dict[str, Drawing] = {
        "sammon": Sammon(figure),
        "dendro": Dendro(figure),
        "radial": RadialView(figure, frames, edits.jobs, edits.worker),
    }
    pane = ResultsPane(explorer, SnippetList(explorer, stored.blobs, reader, details))
    screen = Screen(view, pane, figure, drawings, map_scene.light)
    explorer.changed.listen(mark_reader)
    exports.add_listing(partial(listed_rows, explorer), Scope.VIEW, partial(listed_title, explorer))
    exports.add("png", screen.png, Scope.VIEW)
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
