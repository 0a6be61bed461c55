"""The ranked list, a page at a time, with the query's words marked."""

from math import ceil

import js

from shoal.browser.blobs import Blobs
from shoal.browser.dom import el, on
from shoal.browser.ffi import Js
from shoal.language.wording import day, safe_link
from shoal.model.items import Item
from shoal.ui.library.icons import icon_markup
from shoal.ui.library.reader import Reader
from shoal.ui.search.delegation import number_at
from shoal.ui.search.explorer import Explorer
from shoal.ui.shell.failures import spawn
from shoal.ui.shell.links import NEW_TAB
from shoal.ui.shell.panels import Panel
from shoal.writers.markup import Markup, join, tag

PAGE, FEWEST_ROWS = 25, 10
LEAST_ROW = 40  # pixels
PANE_SHARE = 0.31  # of the height, below the Map or a figure; as in search.css
NEAR_END = 600  # pixels from the end at which the next page is added
READ = tag("button", "Read", type="button", value="read")
DETAILS = tag("button", "Details", type="button", value="select")
LIKE = tag("button", "More like this", type="button", value="like")


class SnippetList:
    def __init__(self, explorer: Explorer, blobs: Blobs, reader: Reader, details: Panel) -> None:
        self._explorer, self._blobs, self._reader, self._details = explorer, blobs, reader, details
        self._hits: list[int] = []
        self._drawn: list[tuple[Item | None, str]] = []  # each with its group's name
        self._quotes: dict[str, Markup] = {}  # of documents' bodies, by item
        self._is_scrolled = False
        self.element = el("ol", class_="snippets", aria_label="Hits", tabindex=0)
        on(self.element, "scroll", lambda _: self._on_scroll())
        on(self.element, "click", self._on_click)
        on(js.window, "resize", lambda _: self._top_up())
        explorer.changed.listen(lambda _: self._mark_reader())

    def show(self, hits: list[int], *, keeps_place: bool) -> None:
        count, top = (len(self._drawn), self.element.scrollTop) if keeps_place else (0, 0)
        self._hits, self._drawn, self._quotes = hits, [], self._quotes if keeps_place else {}
        self.element.innerHTML = "" if hits else tag("li", self._why_empty(), class_="nothing")
        self._extend(max(count, self._rows_to_fill()))
        if top or self._is_scrolled:  # setting it lays the page out, ahead of the frame that will
            self.element.scrollTop = top
        self._is_scrolled = bool(top)

    def refresh(self) -> None:
        if self._drawn != self._items(self._hits[: len(self._drawn)]):
            self.show(self._hits, keeps_place=True)
            self.mark_selected()
        self._top_up()

    def mark_selected(self) -> None:
        ids, selected = self._explorer.results.ids, self._explorer.selection.keys
        for row in self.element.querySelectorAll(".selected"):
            row.classList.remove("selected")
        for hit in self._hits[: len(self._drawn)]:
            if ids[hit] in selected and (row := self.element.querySelector(f'[data-hit="{hit}"]')):
                row.classList.add("selected")

    def _mark_reader(self) -> None:
        explorer = self._explorer
        self._reader.marked = explorer.results.marker.marked if explorer.is_showing else join

    def _items(self, hits: list[int]) -> list[tuple[Item | None, str]]:
        items, tree = self._explorer.library.items, self._explorer.store.tree
        ids = self._explorer.results.ids_of(hits)
        return [(items.get(key), tree.name(tree.group_of(key))) for key in ids]

    def _why_empty(self) -> str:
        explorer = self._explorer
        if not explorer.library.items:
            return "The library is empty. Add some bookmarks or files first."
        if explorer.results.ids:
            return "No item has all the ticked keywords."
        query = explorer.trail.top.scope.query
        return f"Nothing was found for “{query}”." if query else "There is nothing here."

    def _rows_to_fill(self) -> int:
        """Enough to make the list scroll, reckoned without laying the page out."""
        share = 1 if self._explorer.view == "list" else PANE_SHARE
        return max(ceil(float(js.innerHeight) * share / LEAST_ROW) + 2, FEWEST_ROWS)

    def _top_up(self) -> None:
        if (lacking := min(self._rows_to_fill(), len(self._hits)) - len(self._drawn)) > 0:
            self._extend(lacking)
            self.mark_selected()

    def _on_scroll(self) -> None:
        element, self._is_scrolled = self.element, True
        if element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_END:
            self._extend(PAGE)
            self.mark_selected()

    def _extend(self, count: int) -> None:
        hits = self._hits[len(self._drawn) : len(self._drawn) + count]
        items = self._items(hits)
        self._drawn += items
        found = [(hit, item, group) for hit, (item, group) in zip(hits, items, strict=True) if item]
        self.element.insertAdjacentHTML("beforeend", join(*(self._row(*row) for row in found)))
        documents = {item: hit for hit, item, _ in found if item.body}
        words = self._explorer.results.analysis.words
        if documents and (words.marks or words.phrases):
            spawn(lambda: self._quote_bodies(documents))

    def _row(self, hit: int, item: Item, group: str) -> Markup:
        marker = self._explorer.results.marker
        title, link = marker.marked(item.label[:300]), safe_link(item.url)
        facts = [
            group,
            *([item.source] if item.kind == "record" else _origin(item)),
            *(f"#{name}" for name in item.tags[:6]),
        ]
        shows_note = item.note and (not item.text or marker.is_in(item.note))

        def quoted(text: str) -> Markup:
            return marker.marked(marker.snippet(text))

        return tag(
            "li",
            tag("span", class_="dot", style=f"background:{self._explorer.colour(hit)}"),
            tag(
                "h4",
                icon_markup(self._explorer.store, item),
                tag("a", title, href=link, **NEW_TAB) if link else title,
                dir="auto",
            ),
            tag("p", self._quotes.get(item.id) or quoted(item.text), dir="auto"),
            tag("p", quoted(item.note), class_="own-note", dir="auto") if shows_note else None,
            tag(
                "div",
                tag("small", marker.marked(" · ".join(filter(None, facts)))),
                READ if item.body or item.text else None,
                DETAILS,
                LIKE,
            ),
            data_hit=hit,
        )

    async def _quote_bodies(self, documents: dict[Item, int]) -> None:
        """A document's best passage may be anywhere in its body, which has to be fetched."""
        results = self._explorer.results
        bodies = await self._blobs.bodies(documents)
        hits = {item.id: hit for item, hit in documents.items()}
        for item_id, body in bodies.items():
            place = self.element.querySelector(f'[data-hit="{hits[item_id]}"] p')
            if place and results is self._explorer.results:
                text = body.text.removeprefix(place.previousSibling.textContent)  # the title
                quote = results.marker.marked(results.marker.snippet(text))
                place.innerHTML = self._quotes[item_id] = quote

    def _on_click(self, event: Js) -> None:
        explorer, hit = self._explorer, number_at(event, "hit")
        if hit is None or event.target.closest("a"):
            return
        if (item_id := explorer.results.ids[hit]) not in explorer.library.items:
            return
        action = event.target.value if event.target.matches("button") else ""
        if action == "read":
            self._reader.open(item_id)
        elif action == "like":
            explorer.more_like(item_id)
        elif event.shiftKey or event.ctrlKey or event.metaKey:
            explorer.selection.toggle(item_id)
        else:
            explorer.selection.select([item_id])
            if action:
                self._details.set_open(True)


def _origin(item: Item) -> list[str]:
    return [item.site, day(item.date), ", ".join(item.authors[:3])]
