"""The details panel's account of the selected item or group, or of the whole library."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from shoal.browser.dom import Child, button, el
from shoal.browser.ffi import Js
from shoal.editor.group_facts import commonest
from shoal.editor.selection import Selection
from shoal.editor.store import Store
from shoal.language.wording import as_path, counted, day, shorten
from shoal.model.citations import Citation
from shoal.model.folders import TOP, UNSORTED
from shoal.model.items import Item
from shoal.model.links import archived_copy
from shoal.ui.map.colours import colour_of_group
from shoal.ui.shell.links import link_to

MOST_TEXT = 700  # characters
MOST_CHIPS = 40
HINT = "Select a group or a card to see it here. Drag to pan; pinch or Ctrl+wheel to zoom."
UNSORTED_HINT = "These items gave too little to go on."


class SelectionSummary:
    def __init__(
        self, store: Store, selection: Selection, show_group: Callable[[str], object]
    ) -> None:
        self._store, self._selection = store, selection
        self._chips = partial(group_chips, store, show=show_group)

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
            "Subgroups": f"{sum(bool(group.above) for group in library.groups.values()):,}",
            "Unsorted": f"{len(tree.entries(UNSORTED)):,}",
        }
        return _section("Library", _facts(facts), el("p", HINT, class_="faint"))

    def _item(self, item: Item) -> Js:
        tree, text = self._store.tree, shorten(item.text, MOST_TEXT)
        facts = {
            "Group": self._chips(tree.paths[tree.group_of(item.id)] or [UNSORTED]),
            "Also in": self._chips([e.group for e in self._store.library.entries_of(item.id)[1:]]),
            "Date": day(item.date),
            "By": "; ".join(item.authors[:8]),
            **_published_in(item.citation),
            "Tags": ", ".join(item.tags),
            "Was in": "\n".join(as_path(folder.names) for folder in item.was_in),
            "Note": item.note,
            "Archive": _wayback(item),
        }
        address = el("p", item.url, class_="address") if item.url else None
        description = el("p", text, class_="description", dir="auto") if text else None
        return _section(link_to(item.url, item.label), address, description, _facts(facts))

    def _group(self, group: str) -> Js:
        tree = self._store.tree
        facts = {
            "Items": f"{len(tree.entries(group)):,}",
            "Inside": self._chips(tree.paths[group][:-1]),
            "Holds": self._chips(tree.children[group] if group != UNSORTED else ()),
            "Note": self._store.library.groups[group].note if group != UNSORTED else "",
        }
        hint = el("p", UNSORTED_HINT, class_="faint") if group == UNSORTED else None
        return _section(tree.name(group), hint, _facts(facts))

    def _sites(self, item_ids: Iterable[str]) -> str:
        sites = commonest(self._store.library.items[key].site for key in item_ids)
        return "\n".join(f"{site} ({count:,})" for site, count in sites)


def group_chips(store: Store, groups: Sequence[str], show: Callable[[str], object]) -> Js | None:
    chips = []
    for group in groups[:MOST_CHIPS]:
        chips.append(chip := button(store.tree.name(group), partial(show, group), class_="chip"))
        chip.prepend(el("span", class_="dot", style=f"background:{colour_of_group(store, group)}"))
    if more := len(groups) - len(chips):
        chips.append(el("span", f"and {more:,} more", class_="faint"))
    return el("div", *chips, class_="chips") if chips else None


def _wayback(item: Item) -> Js | None:
    if not (item.url and item.url.lower().startswith("http")):
        return None
    return link_to(archived_copy(item.url, item.date), "Wayback Machine")


def _facts(facts: Mapping[str, Child]) -> Js:
    known = [(name, value) for name, value in facts.items() if value]
    return el("dl", *(part for name, value in known for part in (el("dt", name), el("dd", value))))


def _section(title: Child, *content: Child) -> Js:
    return el("section", el("h2", title, dir="auto"), *content)


def _published_in(citation: Citation | None) -> dict[str, str]:
    details = dict(citation.details) if citation else {}
    venue = details.get("journal") or details.get("booktitle") or details.get("publisher", "")
    return {"In": venue, "Cite key": citation.key if citation else ""}
