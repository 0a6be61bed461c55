"""Ties search to the page. The rest of the package loads when it is first used."""

from functools import partial
from typing import TYPE_CHECKING

from shoal.browser.dom import button, el, find, icon, on
from shoal.browser.ffi import Js
from shoal.editor.edits import Edits
from shoal.editor.lazy import Lazy
from shoal.editor.selection import Selection
from shoal.model.settings import AS_PUBLISHED
from shoal.ui.library import item_actions
from shoal.ui.library.reader import Reader
from shoal.ui.map.scene import MapScene
from shoal.ui.search.address import FIRST_VIEW, VIEWS, PageAddress
from shoal.ui.shell.menus import add_entry
from shoal.ui.shell.scope import Scope
from shoal.ui.shell.shell import Shell
from shoal.ui.shell.views import COLLAGE_VIEW
from shoal.ui.storage.stored_library import StoredLibrary

if TYPE_CHECKING:
    from shoal.ui.search.explorer import Explorer
    from shoal.ui.search.screen import Screen


def install_search(
    edits: Edits,
    shell: Shell,
    selection: Selection,
    stored: StoredLibrary,
    reader: Reader,
    map_scene: MapScene,
) -> None:
    view, box, address = el("div", id="explorer"), find("#search"), PageAddress()
    views = shell.views

    @Lazy
    def explorer() -> "Explorer":
        from shoal.ui.search.explorer import Explorer

        made = Explorer(edits, selection, views, address)
        made.asked.listen(lambda _: screen())  # built while the worker is at the first search
        made.changed.listen(lambda _: screen())
        return made

    @Lazy
    def screen() -> "Screen":
        from shoal.ui.search.screen import Screen
        from shoal.ui.search.snippet_list import SnippetList

        snippets = SnippetList(explorer(), stored.blobs, reader, shell.details)
        return Screen(view, edits, shell, explorer(), snippets, map_scene.light)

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
        wanted = address.view if address.view in (*VIEWS, COLLAGE_VIEW) else FIRST_VIEW
        if address.query or explorer.built:
            box.value = address.query
            explorer().search()
        if address.query or wanted != views.current:
            views.open(wanted)

    def on_opened() -> None:
        nonlocal has_opened
        if not has_opened:
            follow_address()
        elif explorer.built:
            explorer().clear()
        has_opened = True

    def is_showing() -> bool:
        return views.current in VIEWS

    def remove_listed() -> None:
        if keys := selection.keys.intersection(explorer().listed_ids()):
            item_actions.remove(edits, keys)

    for name in VIEWS:
        views.add(name, view, lambda: explorer().settle())
    on(box, "input", lambda _: explorer().search(is_typed=True))
    on(box, "keydown", lambda e: explorer().search(is_typed=True) if e.key == "Enter" else None)
    box.after(
        button(icon("filter"), filters, aria_label="Filters", title="Filters", class_="plain")
    )
    shell.keys.add("/", "Search", partial(_focus, box))
    for chords, description, action in (
        ("Ctrl+A", "Select all that is listed", lambda: explorer().select_listed()),
        ("Delete Backspace", "Remove what is selected", remove_listed),
        ("Escape", "Cancel a drag, or select nothing", lambda: selection.select()),
    ):
        shell.keys.add(chords, description, action, is_showing, scope=Scope.VIEW)
    shell.details.add(like_button, order=15)
    views.changed.listen(lambda name: address.keep(name, address.query))
    stored.opened.listen(lambda _: on_opened())
    address.entered.listen(lambda _: follow_address())
    _install_preset(edits)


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
