"""Events from markup, which has no listeners of its own."""

from collections.abc import Callable

from shoal.browser.dom import on
from shoal.browser.ffi import Js


def number_at(event: Js, name: str) -> int | None:
    """The number in the nearest `data-NAME` at or above the event's target."""
    found = event.target.closest(f"[data-{name}]")
    return int(found.getAttribute(f"data-{name}")) if found else None


def on_numbered(root: Js, name: str, action: Callable[[int], object], kind: str = "click") -> None:
    def heard(event: Js) -> None:
        if (number := number_at(event, name)) is not None:
            action(number)

    on(root, kind, heard)


def set_markup(element: Js, markup: str, keeping: str) -> None:
    """Replace an element's content, and give the focus back to the same `data-KEEPING`."""
    focused = element.querySelector(f"[data-{keeping}]:focus")
    element.innerHTML = markup
    if focused:
        number = focused.getAttribute(f"data-{keeping}")
        if again := element.querySelector(f'[data-{keeping}="{number}"]'):
            again.focus()
