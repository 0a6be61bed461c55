"""Connects the web's features to the page. Their dialogs are imported on first use."""

from collections.abc import Callable, Iterator
from importlib import import_module

import js

from shoal.browser.dom import el, find, on
from shoal.ui.app import App
from shoal.ui.feeds import entries
from shoal.ui.shell.menus import add_entry

ADD_MENU = {
    "A feed…": "forms.subscribe",
    "A page, or a crawl from it…": "forms.crawl",
    "Search Wikipedia…": "forms.wikipedia",
    "Search Crossref…": "forms.crossref",
    "Harvest OAI-PMH…": "forms.harvest",
    "The bookmarklet…": "bookmarklet.explain",
}


def install(app: App) -> None:
    def later(name: str) -> Callable[[], object]:
        module, function = name.split(".")
        return lambda: getattr(import_module(f"shoal.ui.feeds.{module}"), function)(app)

    async def opml() -> Iterator[str]:
        from shoal.writers.opml import write_opml

        return write_opml(app.library)

    def take_clip(_: object) -> None:
        if js.location.hash.startswith("#add="):
            later("bookmarklet.receive")()

    find("#menu-add").append(el("hr"))
    for label, name in ADD_MENU.items():
        add_entry("add", label, later(name))
    on(find("#menu-add"), "toggle", lambda _: later("published.offer")(), once=True)
    add_entry("more", "Sites that refuse to be read…", later("blocked_sites.explain"))
    app.sidebar.add_tab("Feeds", el("div", id="feeds"), later("reading_list.show"))
    app.exports.add("opml", opml)
    app.stored.opened.listen(take_clip)
    on(js.window, "hashchange", take_clip)
    entries.install(app)
