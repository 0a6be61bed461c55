"""The top bar's menus."""

from collections.abc import Callable
from typing import Literal

import js

from shoal.browser.dom import button, find, on
from shoal.browser.ffi import Js

Menu = Literal["add", "organise", "export", "more"]
EDGE_MARGIN = 8  # pixels


def add_entry(
    menu: Menu, label: str, action: Callable[[], object], order: int = 50, **attributes: object
) -> Js:
    entry = button(label, action, **attributes)
    insert_in_order(find(f"#menu-{menu}"), entry, order, label)
    return entry


def insert_in_order(parent: Js, child: Js, order: int, label: str) -> None:
    """By order and then by label, after the children that index.html gives."""
    child.dataset.order = rank = f"{order:03} {label}"
    placed = parent.querySelectorAll(":scope > [data-order]")
    if later := next((other for other in placed if other.dataset.order > rank), None):
        later.before(child)
    else:
        parent.append(child)


def install_menus() -> None:
    for menu in js.document.querySelectorAll(".menu"):
        on(menu, "beforetoggle", _place)
        on(menu, "click", _close_after_choice)


def _place(event: Js) -> None:
    menu = event.target
    opener = find(f"[popovertarget={menu.id}]").getBoundingClientRect()
    width = float(js.getComputedStyle(menu).width.removesuffix("px"))
    menu.style.top = f"{opener.bottom + 4}px"
    menu.style.left = f"{max(0, min(opener.left, js.innerWidth - width - EDGE_MARGIN))}px"


def _close_after_choice(event: Js) -> None:
    if event.target.closest("button, a") and event.currentTarget.matches(":popover-open"):
        event.currentTarget.hidePopover()
