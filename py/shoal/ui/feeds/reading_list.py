"""The Feeds tab: stories to read."""

from collections.abc import Callable, Mapping
from functools import partial
from time import time

from shoal.browser.dom import button, el, fill
from shoal.browser.ffi import Js
from shoal.editor.edits import Edits
from shoal.editor.store import Diff
from shoal.language.wording import counted
from shoal.model.feeds import in_order
from shoal.model.interest import INTEREST
from shoal.model.items import Item
from shoal.model.settings import LAST_VISIT, SHOW_ENTRIES
from shoal.protocol.jobs.web import LIST_ENTRIES, ListRequest, Stacks
from shoal.ui.feeds.dialogs import WebDialogs
from shoal.ui.feeds.entries import marked
from shoal.ui.feeds.story_rows import StoryRow
from shoal.ui.library.reader import Reader

AT_A_TIME = 50  # rows
SHOWING = {"unread": "Unread", "new": "Since my last visit", "starred": "Starred", "all": "All"}
ORDERS = {"mixed": "Fair mix", "newest": "Newest first", "interest": "By interest"}
NO_FEEDS = "Subscribe to a feed, or drop an OPML file here. Nothing is fetched until you ask."


class ReadingList:
    def __init__(
        self,
        tab: Js,
        edits: Edits,
        dialogs: WebDialogs,
        reader: Reader,
        show: Callable[[Item], None],
    ) -> None:
        self._tab, self._edits, self._fetches = tab, edits, dialogs.fetches
        self._row_of = partial(StoryRow, edits=edits, reader=reader, show=show)
        self._since = LAST_VISIT.get(edits.library)
        self._stacks: Stacks = []
        self._rows: list[StoryRow] = []
        self._shown = 0  # stacks
        self._showing, self._order = self._choice("Show", SHOWING), self._choice("Order", ORDERS)
        self._feed = self._choice("Feed", {})
        self._layer = el("input", type="checkbox", on_change=lambda _: self._switch_layer())
        self._count = el("span", class_="faint", role="status")
        self._list = el("ul", class_="stories")
        self._more = button("Show more", self._extend, hidden=True)
        self._hint = el("p", NO_FEEDS, class_="faint")
        self._refresh = button("Refresh", self._refresh_shown)
        self._manage = button("Manage", dialogs.manage)
        self._choices = el(
            "div",
            self._feed,
            el("div", self._showing, self._order, class_="side-by-side"),
            el("label", self._layer, "Show entries on the Map", class_="row"),
            el("div", self._count, button("Mark all read", self._mark_all), class_="row spread"),
            class_="feed-choices",
        )
        add = button("Add…", dialogs.subscribe, aria_label="Add a feed")
        actions = el("div", add, self._refresh, self._manage, class_="side-by-side")
        tools = el("div", actions, self._hint, self._choices, class_="feed-tools")
        tab.append(tools, self._list, el("div", self._more, class_="feed-tools"))
        edits.store.changed.listen(self._on_diff)

    def load(self) -> None:
        self._edits.jobs.run("", self._load)

    async def _load(self) -> None:
        edits = self._edits
        self._show_choices()
        request = ListRequest(self._showing.value, self._order.value, self._feed.value, self._since)
        self._stacks = await edits.worker.call(LIST_ENTRIES, request)
        self._count.textContent = counted(len(self._stacks), "story", "stories")
        self._rows, self._shown = [], 0
        fill(self._list)
        self._extend()
        if edits.library.feeds and not edits.store.read_only:
            edits.store.commit(LAST_VISIT.change(int(time())), origin="agent")

    def _show_choices(self) -> None:
        library = self._edits.library
        feeds, chosen = in_order(library.feeds.values()), self._feed.value
        names = {feed.id: feed.label + " (failed)" * bool(feed.problem) for feed in feeds}
        fill(self._feed, *_options({"": "All feeds"} | names))
        self._feed.value = chosen if chosen in names else ""
        self._layer.checked = SHOW_ENTRIES.get(library)
        self._refresh.disabled = not any(feed.url for feed in feeds)
        self._hint.hidden = bool(feeds) or any(item.feed for item in library.items.values())
        self._choices.hidden = self._manage.disabled = not self._hint.hidden

    def _extend(self) -> None:
        items = self._edits.library.items
        for stack in self._stacks[self._shown :][:AT_A_TIME]:
            self._shown += 1
            if entries := [items[key] for key in stack if key in items]:
                self._rows.append(row := self._row_of(entries))
                self._list.append(row.element)
        self._more.hidden = self._shown == len(self._stacks)

    def _on_diff(self, diff: Diff) -> None:
        if diff.origin == "load":
            self._since = LAST_VISIT.get(self._edits.library)
        before, after = diff.before.items, diff.after.items
        came_or_went = any((item is None) != (before[key] is None) for key, item in after.items())
        is_reranked = self._order.value == "interest" and INTEREST.key in diff.after.settings
        is_undone = diff.origin == "history" and after
        if came_or_went or diff.after.feeds or is_reranked or is_undone:
            if not self._tab.parentElement.hidden:
                self.load()
        elif after:
            for row in self._rows:
                row.update()
        self._layer.checked = SHOW_ENTRIES.get(self._edits.library)

    def _choice(self, label: str, choices: Mapping[str, str]) -> Js:
        return el("select", *_options(choices), aria_label=label, on_change=lambda _: self.load())

    def _refresh_shown(self) -> None:
        feeds = in_order(self._edits.library.feeds.values())
        self._fetches.refresh(*(feed for feed in feeds if self._feed.value in ("", feed.id)))

    def _switch_layer(self) -> None:
        changes = SHOW_ENTRIES.change(self._layer.checked)
        self._edits.edit("Show or hide entries", lambda _: changes)

    def _mark_all(self) -> None:
        listed = [key for stack in self._stacks for key in stack]
        self._edits.edit("Mark all read", lambda library: marked(library, listed, read=True))
        self.load()


def _options(choices: Mapping[str, str]) -> list[Js]:
    return [el("option", label, value=value) for value, label in choices.items()]
