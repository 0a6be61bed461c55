"""The two side panels: tabs on the left, details on the right."""

import asyncio
from collections.abc import Callable

import js

from shoal.browser.dom import button, el, fill, find, on
from shoal.browser.ffi import Js, once
from shoal.ui.shell.frames import Frames
from shoal.ui.shell.menus import insert_in_order

NARROW = "(max-width: 820px)"  # as in static/styles/; the panels then cover the stage
DOUBLE_TAP_SECONDS = 0.4


def is_narrow() -> bool:
    return bool(js.matchMedia(NARROW).matches)


class Panel:
    def __init__(self, name: str) -> None:
        self.element = find(f"#{name}")
        self._toggle = find(f"[aria-controls={name}]")
        on(self._toggle, "click", lambda _: self.set_open(not self.is_open))
        self._is_open_when_wide = True
        self.set_open(not is_narrow())
        on(js.matchMedia(NARROW), "change", self._on_turn)

    @property
    def is_open(self) -> bool:
        return not self.element.hidden

    def set_open(self, is_open: bool) -> None:
        if is_open and not self.is_open and is_narrow():
            self._let_the_tap_end()
        self.element.hidden = not is_open
        self._toggle.ariaExpanded = is_open

    def _on_turn(self, event: Js) -> None:
        """A phone that is turned upright has no room for what was beside the stage."""
        if event.matches:
            self._is_open_when_wide = self.is_open
        self.set_open(self._is_open_when_wide and not event.matches)

    def _let_the_tap_end(self) -> None:
        """A tap ends in a click on whatever is under the finger by then, as this panel may be."""
        style = self.element.style
        style.pointerEvents = "none"

        def shown(_: float) -> None:
            loop = asyncio.get_running_loop()
            loop.call_later(DOUBLE_TAP_SECONDS, style.removeProperty, "pointer-events")

        js.requestAnimationFrame(once(shown))


class Sidebar(Panel):
    def __init__(self) -> None:
        super().__init__("sidebar")
        self._tabs: list[tuple[Js, Js]] = []  # each with its page

    def add_tab(
        self, name: str, content: Js, on_show: Callable[[], object] = lambda: None, order: int = 50
    ) -> Callable[[], None]:
        """Returns what shows it. The tab with the lowest order is the one shown at the start."""

        def show() -> None:
            self.set_open(True)
            self._press(tab)
            on_show()

        tab, page = button(name, show), el("div", content, class_="tab-page")
        self._tabs.append((tab, page))
        insert_in_order(find("#tabs"), tab, order, name)
        self.element.append(page)
        self.show_first()
        return show

    def show_first(self) -> None:
        self._press(find("#tabs [data-order]"))

    def _press(self, chosen: Js) -> None:
        for tab, page in self._tabs:
            tab.ariaPressed = tab == chosen
            page.hidden = tab != chosen


class Details(Panel):
    def __init__(self, frames: Frames) -> None:
        super().__init__("details")
        self._frames = frames
        self._sections: list[tuple[int, Callable[[], Js | None]]] = []

    def add(self, section: Callable[[], Js | None], order: int = 50) -> None:
        """A section builds its element afresh, or returns None when it does not apply."""
        self._sections = sorted([*self._sections, (order, section)], key=lambda pair: pair[0])

    def refresh(self) -> None:
        self._frames.request(self._render)

    def _render(self) -> None:
        focused = js.document.activeElement
        label = focused.textContent if self.element.contains(focused) else None
        fill(self.element, *(section() for _, section in self._sections))
        if label is not None:  # keep a keyboard's place
            same = (b for b in self.element.querySelectorAll("button") if b.textContent == label)
            next(same, self.element).focus()
