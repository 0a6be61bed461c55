"""The box that opens on a cluster or a node: its count, four keywords, Select and Drill down."""

import asyncio

from shoal.browser.dom import button, el, fill, on
from shoal.browser.ffi import Js
from shoal.editor.search.labels import Disc, Labels
from shoal.editor.search.trail import Part
from shoal.language.wording import counted
from shoal.ui.search.explorer import Explorer

KEYWORDS = 4
LINGER = 0.25  # seconds, for the pointer to get from the circle to the box
TITLE_LENGTH = 160


class Popup:
    def __init__(self, explorer: Explorer, sheet: Js) -> None:
        self._explorer, self._sheet = explorer, sheet
        self._part: Part | None = None
        self._select: Js = None
        self._hiding: asyncio.TimerHandle | None = None
        self._element = el("div", class_="popup", hidden=True)
        sheet.append(self._element)
        on(self._element, "pointerenter", lambda _: self._stay())
        on(self._element, "pointerleave", lambda _: self.hide_soon())

    def open_part(self, part: Part, disc: Disc, others: list[Disc]) -> None:
        explorer, results = self._explorer, self._explorer.results
        self._stay()
        if part == self._part:
            return
        numbers = [number for number, _ in results.counts.among(part.hits)[:KEYWORDS]]
        words = ", ".join(results.analysis.keywords[number].word for number in numbers)
        only = explorer.library.items.get(results.ids[part.hits[0]])
        title = only.label[:TITLE_LENGTH] if only and len(part.hits) == 1 else part.name
        self._part, self._select = part, button("Select", lambda: explorer.toggle_selected(part))
        drill = button("Drill down", lambda: explorer.drill(part)) if len(part.hits) > 1 else None
        count = button(counted(len(part.hits), "item"), lambda: explorer.show(part), class_="count")
        self._open(
            disc,
            others,
            el("b", title, dir="auto"),
            el("p", words, class_="faint", dir="auto") if words else None,
            el("div", count, self._select, drill, class_="row"),
        )
        self.refresh()

    def open_note(self, title: str, note: str, disc: Disc) -> None:
        """Text only, which lets the pointer through."""
        self._stay()
        self._part = None
        self._open(
            disc,
            [],
            el("b", title[:TITLE_LENGTH], dir="auto"),
            el("p", note, class_="faint", dir="auto"),
        )

    def refresh(self) -> None:
        if self._part:
            keys = self._explorer.selection.keys
            results = self._explorer.results
            self._select.ariaPressed = results.is_selected(results.as_listed(self._part).hits, keys)

    def hide(self) -> None:
        self._stay()
        self._part, self._element.hidden = None, True

    def hide_soon(self) -> None:
        self._hiding = self._hiding or asyncio.get_running_loop().call_later(LINGER, self.hide)

    def _stay(self) -> None:
        if self._hiding:
            self._hiding.cancel()
        self._hiding = None

    def _open(self, disc: Disc, others: list[Disc], *content: Js) -> None:
        element = self._element
        fill(element, *content)
        element.hidden = False
        element.classList.toggle("note", self._part is None)
        room = Labels(self._sheet.clientWidth, self._sheet.clientHeight, others)
        box = room.least_hiding(disc, element.offsetWidth, element.offsetHeight)
        element.style.left, element.style.top = f"{box.x}px", f"{box.y}px"
