"""The box that opens on a cluster or a node: its count, four keywords, Select and Drill down."""

import asyncio

from shoal.browser.dom import button, el, fill, on
from shoal.browser.ffi import Js
from shoal.editor.search.labels import Disc
from shoal.editor.search.trail import Part
from shoal.model.wording import counted
from shoal.ui.search.explorer import Explorer

KEYWORDS = 4
LINGER = 0.25  # seconds, for the pointer to get from the circle to the box
MARGIN = 4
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

    def open_part(self, part: Part, disc: Disc) -> None:
        explorer, results = self._explorer, self._explorer.results
        self._stay()
        if part == self._part:
            return
        numbers = [number for number, _ in results.counts.among(part.hits)[:KEYWORDS]]
        words = ", ".join(results.analysis.keywords[number].word for number in numbers)
        only = explorer.app.library.items.get(results.ids[part.hits[0]])
        title = only.label[:TITLE_LENGTH] if only and len(part.hits) == 1 else part.name
        self._part, self._select = part, button("Select", lambda: explorer.toggle_selected(part))
        drill = button("Drill down", lambda: explorer.drill(part)) if len(part.hits) > 1 else None
        self._open(
            disc,
            el("b", title, dir="auto"),
            button(counted(len(part.hits), "item"), lambda: explorer.show(part), class_="count"),
            el("p", words, class_="faint", dir="auto") if words else None,
            el("div", self._select, drill, class_="row"),
        )
        self.refresh()

    def open_note(self, title: str, note: str, disc: Disc) -> None:
        """Text only, which lets the pointer through."""
        self._stay()
        self._part = None
        self._open(
            disc,
            el("b", title[:TITLE_LENGTH], dir="auto"),
            el("p", note, class_="faint", dir="auto"),
        )

    def refresh(self) -> None:
        if self._part:
            keys = self._explorer.app.selection.keys
            is_selected = self._explorer.results.is_selected(self._part.hits, keys)
            self._select.ariaPressed = is_selected

    def hide(self) -> None:
        self._stay()
        self._part, self._element.hidden = None, True

    def hide_soon(self) -> None:
        self._hiding = self._hiding or asyncio.get_running_loop().call_later(LINGER, self.hide)

    def _stay(self) -> None:
        if self._hiding:
            self._hiding.cancel()
        self._hiding = None

    def _open(self, disc: Disc, *content: Js) -> None:
        element = self._element
        fill(element, *content)
        element.hidden = False
        element.classList.toggle("note", self._part is None)
        width, height = element.offsetWidth, element.offsetHeight
        room = complex(self._sheet.clientWidth - width, self._sheet.clientHeight - height)
        x, y, radius = disc.centre.real, disc.centre.imag, disc.radius
        # Towards the middle, where it hides no subtree.
        beside = x - radius - width if 2 * x > self._sheet.clientWidth else x + radius
        if 0 <= beside <= room.real:
            x, y = beside, y - height / 2
        else:
            x, y = x - width / 2, y + radius if y + radius <= room.imag else y - radius - height
        element.style.left = f"{max(0, min(x, room.real - MARGIN))}px"
        element.style.top = f"{max(MARGIN, min(y, room.imag - MARGIN))}px"
