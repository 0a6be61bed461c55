"""A story in the reading list."""

from collections.abc import Callable

from shoal.browser.dom import button, el, icon
from shoal.browser.ffi import Js
from shoal.editor.edits import Edits
from shoal.language.wording import counted, day
from shoal.model.items import Item
from shoal.ui.feeds.entries import mark_read, star
from shoal.ui.library.reader import Reader


class StoryRow:
    """It stays in its place when read, so that the list does not move under the pointer."""

    def __init__(
        self, entries: list[Item], edits: Edits, reader: Reader, show: Callable[[Item], None]
    ) -> None:
        self._edits, self._reader, self._show = edits, reader, show
        self.ids = [entry.id for entry in entries]
        first, *others = entries
        self._star = button(
            icon("star"), self._toggle_star, class_="plain star", aria_label=f"Star {first.label}"
        )
        self.element = el("li", self._opener(first), self._star)
        if others:
            summary = el("summary", f"Also in {counted(len(others), 'other feed')}")
            self.element.append(el("details", summary, *map(self._opener, others)))
        self.update()

    def update(self) -> None:
        entries = self._entries()
        self.element.classList.toggle("unread", not all(entry.read for entry in entries))
        self._star.ariaPressed = any(entry.starred for entry in entries)

    def _entries(self) -> list[Item]:
        return [entry for key in self.ids if (entry := self._edits.library.items.get(key))]

    def _toggle_star(self) -> None:
        is_starred = any(entry.starred for entry in self._entries())
        star(self._edits, self.ids if is_starred else self.ids[:1], not is_starred)

    def _opener(self, entry: Item) -> Js:
        feed = self._edits.library.feeds.get(entry.feed)
        source = " · ".join(filter(None, (feed.label if feed else entry.site, day(entry.date))))
        return el(
            "button",
            el("span", entry.label, dir="auto"),
            el("small", source),
            type="button",
            class_="story",
            on_click=lambda _: self._open(entry),
            on_dblclick=lambda _: self._reader.open(entry.id),
        )

    def _open(self, entry: Item) -> None:
        mark_read(self._edits, self.ids)
        self._show(entry)
