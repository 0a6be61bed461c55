"""The ranked list, a page at a time, with the query's words marked."""

from shoal.browser.dom import el, on
from shoal.browser.ffi import Js
from shoal.model.items import Item
from shoal.model.wording import day, safe_link
from shoal.ui.search.delegation import number_at
from shoal.ui.search.explorer import Explorer
from shoal.ui.shell.jobs import spawn
from shoal.ui.shell.links import NEW_TAB
from shoal.writers.markup import Markup, join, tag

PAGE = 25
NEAR_END = 600  # pixels from the end at which the next page is added


class SnippetList:
    def __init__(self, explorer: Explorer) -> None:
        self._explorer = explorer
        self._hits: list[int] = []
        self._drawn: list[Item | None] = []
        self.element = el("ol", class_="snippets", aria_label="Hits", tabindex=0)
        on(self.element, "scroll", lambda _: self._extend_if_near_end())
        on(self.element, "click", self._on_click)

    def show(self, hits: list[int]) -> None:
        self._hits, self._drawn = hits, []
        self.element.innerHTML = "" if hits else tag("li", self._why_empty(), class_="nothing")
        self._extend(PAGE)
        self.element.scrollTop = 0

    def refresh(self) -> None:
        if self._drawn != self._items(self._hits[: len(self._drawn)]):
            count, top, self._drawn = len(self._drawn), self.element.scrollTop, []
            self.element.replaceChildren()
            self._extend(count)
            self.element.scrollTop = top

    def mark_selected(self) -> None:
        ids, selected = self._explorer.results.ids, self._explorer.app.selection.keys
        for row in self.element.querySelectorAll(".selected"):
            row.classList.remove("selected")
        for place, hit in enumerate(self._hits[: len(self._drawn)]):
            if ids[hit] in selected and (row := self.element.children.item(place)):
                row.classList.add("selected")

    def _items(self, hits: list[int]) -> list[Item | None]:
        return list(map(self._explorer.app.library.items.get, self._explorer.results.ids_of(hits)))

    def _why_empty(self) -> str:
        explorer = self._explorer
        if not explorer.app.library.items:
            return "The library is empty. Add some bookmarks or files first."
        if explorer.results.ids:
            return "No item has all the ticked keywords."
        query = explorer.trail.top.scope.query
        return f"Nothing was found for “{query}”." if query else "There is nothing here."

    def _extend_if_near_end(self) -> None:
        element = self.element
        if element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_END:
            self._extend(PAGE)
            self.mark_selected()

    def _extend(self, count: int) -> None:
        hits = self._hits[len(self._drawn) : len(self._drawn) + count]
        items = self._items(hits)
        self._drawn += items
        found = [(hit, item) for hit, item in zip(hits, items, strict=True) if item]
        self.element.insertAdjacentHTML("beforeend", join(*(self._row(*pair) for pair in found)))
        documents = {item.id: hit for hit, item in found if item.has_body}
        if documents and self._explorer.results.analysis.marks:
            spawn(lambda: self._quote_bodies(documents))

    def _row(self, hit: int, item: Item) -> Markup:
        marker = self._explorer.results.marker
        title, link = marker.marked(item.label[:300]), safe_link(item.url)
        facts = [item.site, day(item.date), *(f"#{name}" for name in item.tags[:6])]
        actions = {"select": "Details", "like": "More like this"}
        if item.has_body or item.text:
            actions = {"read": "Read"} | actions
        return tag(
            "li",
            tag("span", class_="dot", style=f"background:{self._explorer.colour(hit)}"),
            tag("h4", tag("a", title, href=link, **NEW_TAB) if link else title, dir="auto"),
            tag("p", marker.marked(marker.snippet(item.text or item.note)), dir="auto"),
            tag(
                "div",
                tag("small", marker.marked(" · ".join(filter(None, facts)))),
                *(tag("button", label, type="button", value=v) for v, label in actions.items()),
            ),
            data_hit=hit,
        )

    async def _quote_bodies(self, documents: dict[str, int]) -> None:
        """A document's best passage may be anywhere in its body, which has to be fetched."""
        results = self._explorer.results
        bodies = await self._explorer.app.stored.blobs.bodies(list(documents))
        for item_id, body in bodies.items():
            place = self.element.querySelector(f'[data-hit="{documents[item_id]}"] p')
            if place and results is self._explorer.results:
                text = body.text.removeprefix(place.previousSibling.textContent)  # the title
                place.innerHTML = results.marker.marked(results.marker.snippet(text))

    def _on_click(self, event: Js) -> None:
        explorer, hit = self._explorer, number_at(event, "hit")
        if hit is None or event.target.closest("a"):
            return
        item_id = explorer.results.ids[hit]
        action = event.target.value if event.target.matches("button") else ""
        if action == "read":
            explorer.read(item_id)
        elif action == "like":
            explorer.more_like(item_id)
        elif event.shiftKey or event.ctrlKey or event.metaKey:
            explorer.app.selection.toggle(item_id)
        else:
            explorer.app.selection.select([item_id])
            if action:
                explorer.app.details.set_open(True)
