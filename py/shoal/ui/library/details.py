"""The details panel's account of the selected item or group, or of the whole library."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

import js

from shoal.browser.dom import Child, button, el
from shoal.browser.ffi import Js
from shoal.editor.store import Diff
from shoal.model.groups import TOP, UNSORTED
from shoal.model.items import Item
from shoal.model.wording import as_path, counted, day, moment, shorten
from shoal.ui.app import App
from shoal.ui.map.colours import colour_of_group
from shoal.ui.map.view import reveal_selected
from shoal.ui.shell.links import link_to
from shoal.ui.shell.panels import is_narrow

MOST_TEXT = 700  # characters
SITES_SHOWN = 5
HINT = "Select a group or a card to see it here. Drag to pan; pinch or Ctrl+wheel to zoom."
UNSORTED_HINT = "These items gave too little to go on."


def install(app: App) -> None:
    def show_if_empty(_: object) -> None:
        js.document.body.toggleAttribute("data-empty", not app.library.items)

    def on_diff(diff: Diff) -> None:
        if diff.after.items or diff.after.groups or diff.after.filings or diff.after.settings:
            app.details.refresh()

    def on_selection() -> None:
        app.details.refresh()
        if is_narrow() and app.views.current == "map":
            app.details.set_open(bool(app.selection.keys) or app.selection.group is not None)

    app.details.add(lambda: _summary(app), order=10)
    app.store.changed.listen(on_diff)
    app.selection.changed.listen(lambda _: on_selection())
    app.store.changed.listen(show_if_empty)
    app.stored.opened.listen(show_if_empty)
    app.details.refresh()


def group_chip(app: App, group: str, action: Callable[[], object] | None = None) -> Js:
    def select() -> None:
        app.selection.select(group=group)
        reveal_selected(app)

    chip = button(app.store.tree.name(group), action or select, class_="chip")
    chip.prepend(el("span", class_="dot", style=f"background:{colour_of_group(app.store, group)}"))
    return chip


def _summary(app: App) -> Js:
    selection, library, tree = app.selection, app.library, app.store.tree
    if selection.only:
        return _item(app, library.items[selection.only])
    if selection.keys:
        title = counted(len(selection.keys), "item") + " selected"
        return _section(title, _facts({"Sites": _sites(app, selection.keys)}))
    if selection.group is not None:
        return _group(app, selection.group)
    facts = {
        "Items": f"{len(library.items):,}",
        "Groups": f"{len(tree.children[TOP]):,}",
        "Subgroups": f"{len(library.groups) - len(tree.children[TOP]):,}",
        "Unsorted": f"{tree.size(UNSORTED):,}",
    }
    return _section("Library", _facts(facts), el("p", HINT, class_="faint"))


def _item(app: App, item: Item) -> Js:
    group = app.store.tree.group_of(item.id)
    text = shorten(item.text, MOST_TEXT)
    facts = {
        "Group": _chips(app, app.store.tree.paths[group] or [UNSORTED]),
        "Date": day(item.date),
        "By": ", ".join(item.authors[:8]),
        "Tags": ", ".join(item.tags),
        "Was in": "\n".join(as_path(folder.names) for folder in item.folders),
        "Note": item.note,
        "Archive": _wayback(item),
    }
    address = el("p", item.url, class_="address") if item.url else None
    description = el("p", text, class_="description", dir="auto") if text else None
    return _section(link_to(item.url, item.label), address, description, _facts(facts))


def _wayback(item: Item) -> Js | None:
    """The Wayback Machine answers with the copy nearest to the time in the address."""
    if not (item.url and item.url.lower().startswith("http")):
        return None
    when = "2" if item.date is None else f"{moment(item.date):%Y%m%d%H%M%S}"
    return link_to(f"https://web.archive.org/web/{when}/{item.url}", "Wayback Machine")


def _group(app: App, group: str) -> Js:
    tree = app.store.tree
    members = tree.members(group)
    facts = {
        "Items": f"{len(members):,}",
        "Inside": _chips(app, tree.paths[group][:-1]),
        "Holds": _chips(app, tree.children[group] if group != UNSORTED else ()),
        "Sites": _sites(app, members),
    }
    hint = el("p", UNSORTED_HINT, class_="faint") if group == UNSORTED else None
    return _section(tree.name(group), hint, _facts(facts))


def _sites(app: App, item_ids: Iterable[str]) -> str:
    sites = Counter(filter(None, (app.library.items[key].site for key in item_ids)))
    return "\n".join(f"{site} ({count:,})" for site, count in sites.most_common(SITES_SHOWN))


def _chips(app: App, groups: Iterable[str]) -> Js | None:
    chips = [group_chip(app, group) for group in groups]
    return el("div", *chips, class_="chips") if chips else None


def _facts(facts: Mapping[str, Child]) -> Js:
    known = [(name, value) for name, value in facts.items() if value]
    return el("dl", *(part for name, value in known for part in (el("dt", name), el("dd", value))))


def _section(title: Child, *content: Child) -> Js:
    return el("section", el("h2", title, dir="auto"), *content)
