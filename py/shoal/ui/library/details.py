"""The details panel's account of the selected item or group, or of the whole library."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from shoal.browser.dom import Child, button, el
from shoal.browser.ffi import Js
from shoal.editor.selection import Selection
from shoal.editor.store import Store
from shoal.model.groups import TOP, UNSORTED
from shoal.model.items import Item
from shoal.model.wording import as_path, counted, day, moment, shorten
from shoal.ui.map.colours import colour_of_group
from shoal.ui.shell.links import link_to

MOST_TEXT = 700  # characters
SITES_SHOWN = 5
MOST_CHIPS = 40
HINT = "Select a group or a card to see it here. Drag to pan; pinch or Ctrl+wheel to zoom."
UNSORTED_HINT = "These items gave too little to go on."


class SelectionSummary:
    def __init__(self, store: Store, selection: Selection, reveal: Callable[[], object]) -> None:
        self._store, self._selection, self._reveal = store, selection, reveal

    def section(self) -> Js:
        selection, library, tree = self._selection, self._store.library, self._store.tree
        if selection.only:
            return self._item(library.items[selection.only])
        if selection.keys:
            title = counted(len(selection.keys), "item") + " selected"
            return _section(title, _facts({"Sites": self._sites(selection.keys)}))
        if selection.group is not None:
            return self._group(selection.group)
        facts = {
            "Items": f"{len(library.items):,}",
            "Groups": f"{len(tree.children[TOP]):,}",
            "Subgroups": f"{len(library.groups) - len(tree.children[TOP]):,}",
            "Unsorted": f"{tree.size(UNSORTED):,}",
        }
        return _section("Library", _facts(facts), el("p", HINT, class_="faint"))

    def _item(self, item: Item) -> Js:
        tree, text = self._store.tree, shorten(item.text, MOST_TEXT)
        facts = {
            "Group": self._chips(tree.paths[tree.group_of(item.id)] or [UNSORTED]),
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

    def _group(self, group: str) -> Js:
        tree = self._store.tree
        members = tree.members(group)
        facts = {
            "Items": f"{len(members):,}",
            "Inside": self._chips(tree.paths[group][:-1]),
            "Holds": self._chips(tree.children[group] if group != UNSORTED else ()),
            "Sites": self._sites(members),
        }
        hint = el("p", UNSORTED_HINT, class_="faint") if group == UNSORTED else None
        return _section(tree.name(group), hint, _facts(facts))

    def _sites(self, item_ids: Iterable[str]) -> str:
        sites = Counter(filter(None, (self._store.library.items[key].site for key in item_ids)))
        return "\n".join(f"{site} ({count:,})" for site, count in sites.most_common(SITES_SHOWN))

    def _chips(self, groups: Sequence[str]) -> Js | None:
        chips = [self._chip(group) for group in groups[:MOST_CHIPS]]
        if more := len(groups) - len(chips):
            chips.append(el("span", f"and {more:,} more", class_="faint"))
        return el("div", *chips, class_="chips") if chips else None

    def _chip(self, group: str) -> Js:
        def select() -> None:
            self._selection.select(group=group)
            self._reveal()

        chip = button(self._store.tree.name(group), select, class_="chip")
        colour = colour_of_group(self._store, group)
        chip.prepend(el("span", class_="dot", style=f"background:{colour}"))
        return chip


def _wayback(item: Item) -> Js | None:
    """The Wayback Machine answers with the copy nearest to the time in the address."""
    if not (item.url and item.url.lower().startswith("http")):
        return None
    when = "2" if item.date is None else f"{moment(item.date):%Y%m%d%H%M%S}"
    return link_to(f"https://web.archive.org/web/{when}/{item.url}", "Wayback Machine")


def _facts(facts: Mapping[str, Child]) -> Js:
    known = [(name, value) for name, value in facts.items() if value]
    return el("dl", *(part for name, value in known for part in (el("dt", name), el("dd", value))))


def _section(title: Child, *content: Child) -> Js:
    return el("section", el("h2", title, dir="auto"), *content)
