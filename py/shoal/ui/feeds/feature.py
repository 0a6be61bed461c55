"""Connects the web's features to the page. Their dialogs are imported on first use."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import js

from shoal.browser.dom import el, find, on
from shoal.browser.ffi import Js
from shoal.browser.launcher import IN_EXTENSION
from shoal.editor.edits import Edits
from shoal.editor.lazy import Lazy
from shoal.editor.selection import Selection
from shoal.editor.store import Diff
from shoal.model.items import Item
from shoal.model.settings import SHOW_ENTRIES
from shoal.ui.feeds import entries
from shoal.ui.library.importer import Importer
from shoal.ui.library.reader import Reader
from shoal.ui.map.navigator import Navigator
from shoal.ui.map.scene import MapScene
from shoal.ui.shell.failures import spawn
from shoal.ui.shell.menus import add_entry, insert_in_order
from shoal.ui.shell.panels import is_narrow
from shoal.ui.shell.shell import Shell
from shoal.ui.storage.stored_library import StoredLibrary

if TYPE_CHECKING:
    from shoal.ui.feeds.dialogs import WebDialogs

FIRST_IN_MENU = 60


def install_feeds(
    edits: Edits,
    shell: Shell,
    selection: Selection,
    stored: StoredLibrary,
    importer: Importer,
    reader: Reader,
    map_scene: MapScene,
    navigator: Navigator,
) -> Callable[[], None]:
    """Returns Fill in missing titles, which only the extension can offer."""
    tab = el("div", id="feeds")

    @Lazy
    def dialogs() -> "WebDialogs":
        from shoal.ui.feeds.dialogs import WebDialogs

        return WebDialogs(edits, shell.exports, stored, importer.accept)

    @Lazy
    def reading_list() -> Callable[[], None]:
        from shoal.ui.feeds.reading_list import ReadingList

        dialogs().offer_published()
        return ReadingList(tab, edits, dialogs(), reader, show_entry).load

    def show_entry(entry: Item) -> None:
        navigator.show_item(entry.id)
        if is_narrow() or not shell.details.is_open:  # nothing else would show it
            reader.open(entry.id)

    def mark_opened(item: Item) -> None:
        if item.kind == "entry":
            entries.mark_read(edits, [item.id])

    def check_links() -> None:
        group = selection.group
        dialogs().check_links(selection.keys if group is None else edits.store.tree.members(group))

    def actions() -> Js | None:
        item = edits.library.items.get(selection.only or "")
        return entries.actions(edits, reader, item) if item else None

    def switch_layer(diff: Diff) -> None:
        if SHOW_ENTRIES.key in diff.after.settings:
            is_hidden = not SHOW_ENTRIES.get(edits.library)
            map_scene.hide(lambda item: is_hidden and item.kind == "entry")

    async def opml() -> Iterator[str]:
        from shoal.writers.opml import write_opml

        return write_opml(edits.library)

    def take_clip(_: object) -> None:
        if js.location.hash.startswith("#add="):
            dialogs().receive_clip()

    menu: dict[str, Callable[[], None]] = {
        "A feed…": lambda: dialogs().subscribe(),
        "A page, or a crawl from it…": lambda: dialogs().crawl(),
        "Search Wikipedia…": lambda: dialogs().wikipedia(),
        "Search Crossref…": lambda: dialogs().crossref(),
        "Harvest OAI-PMH…": lambda: dialogs().harvest(),
    }
    if not IN_EXTENSION:  # which no page may open, and which no site refuses
        menu["The bookmarklet…"] = lambda: spawn(dialogs().explain_bookmarklet)
        explain = "Sites that refuse to be read…"
        add_entry("more", explain, lambda: dialogs().explain_blocked_sites())
    insert_in_order(find("#menu-add"), el("hr"), FIRST_IN_MENU - 1, "")
    for order, (label, action) in enumerate(menu.items(), FIRST_IN_MENU):
        add_entry("add", label, action, order)
    on(find("#menu-add"), "toggle", lambda _: dialogs().offer_published(), once=True)
    add_entry("organise", "Check links…", check_links, FIRST_IN_MENU)
    shell.sidebar.add_tab("Feeds", tab, lambda: reading_list()())
    shell.exports.add("opml", opml)
    shell.details.add(actions, order=12)
    edits.store.changed.listen(switch_layer)
    reader.opened.listen(mark_opened)
    stored.opened.listen(lambda _: entries.remove_expired(edits))
    stored.opened.listen(take_clip)
    on(js.window, "hashchange", take_clip)
    return lambda: dialogs().fill_in_titles()
