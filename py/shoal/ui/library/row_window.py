"""A long list of rows of one height, of which only those near the view are in the page."""

from collections.abc import Callable

from shoal.browser.dom import on
from shoal.browser.ffi import Js, options

MOST_PATCHED = 12  # with more changed rows than this, it is quicker to write them all


class RowWindow:
    """The element scrolls. Its ::before and ::after stand in for the rows that are left out."""

    def __init__(self, element: Js, markup: Callable[[int], str], reach: int) -> None:
        """`reach` is how many rows are kept on each side of the first that is in view."""
        self._element, self._markup, self._reach = element, markup, reach
        self._count = self._centre = 0
        self._shown = range(0)
        self._rows: list[str] = []
        self._is_stale = False
        element.classList.add("row-window")
        on(element, "scroll", lambda _: self._follow_scroll(), passive=True)

    def invalidate(self) -> None:
        """The rows have changed, and none may be asked for until the next `draw`."""
        self._is_stale = True

    def draw(self, count: int, reveal: int | None = None) -> None:
        self._count, self._is_stale = count, False
        if reveal is not None and abs(reveal - self._centre) > self._reach // 2:
            self._centre = reveal
        self._centre = min(self._centre, count)
        shown = range(max(self._centre - self._reach, 0), min(self._centre + self._reach, count))
        rows = [self._markup(number) for number in shown]
        changed = [
            n for n, (old, new) in enumerate(zip(self._rows, rows, strict=False)) if old != new
        ]
        if shown == self._shown and len(changed) <= MOST_PATCHED:
            for number in changed:
                self._element.children[number].outerHTML = rows[number]
        else:
            self._element.style.setProperty("--above", shown.start)
            self._element.style.setProperty("--below", count - shown.stop)
            self._element.innerHTML = "".join(rows)
        self._shown, self._rows = shown, rows
        if reveal is not None and reveal in shown:
            self._element.children[reveal - shown.start].scrollIntoView(options(block="nearest"))

    def _follow_scroll(self) -> None:
        row = self._element.firstElementChild
        if row and row.offsetHeight and not self._is_stale:
            first = int(self._element.scrollTop // row.offsetHeight)
            if abs(first - self._centre) > self._reach // 4:
                self._centre = first
                self.draw(self._count)
