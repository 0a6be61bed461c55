"""Building the page. Text only ever goes in as text."""

from collections.abc import Callable

from pyodide.ffi import create_proxy

from shoal.browser.ffi import Js, options
from shoal.browser.launcher import document
from shoal.writers.markup import spelt

Child = Js | str | None


def el(tag: str, *children: Child, **attributes: object) -> Js:
    """Attributes are spelt as in `tag`, and `on_click` adds a listener."""
    element = document.createElement(tag)
    for name, listener in list(attributes.items()):
        if name.startswith("on_") and callable(listener):
            on(element, name.removeprefix("on_"), listener)
            del attributes[name]
    for name, value in spelt(attributes):
        element.setAttribute(name, value)
    if children:
        fill(element, *children)
    return element


def button(label: Child, action: Callable[[], object], **attributes: object) -> Js:
    return el("button", label, type="button", on_click=lambda _: action(), **attributes)


def icon(name: str) -> Js:
    """One of the shapes in static/styles/icons.css."""
    return el("span", class_=f"icon icon-{name}", aria_hidden="true")


def fill(element: Js, *children: Child) -> None:
    element.replaceChildren(*(child for child in children if child is not None))


def find(selector: str) -> Js:
    return document.querySelector(selector)


def on(target: Js, event: str, listener: Callable[[Js], object], **settings: bool) -> None:
    def heard(happening: Js) -> None:
        listener(happening)  # what it returns must not cross over

    proxy = create_proxy(heard, roundtrip=False)
    target.addEventListener(event, proxy, options(**settings) if settings else False)


def is_typing(event: Js) -> bool:
    """Whether a key or a paste belongs to a field or a dialog rather than to the page."""
    fields = "input:not([type=checkbox]), textarea, select, [contenteditable], dialog"
    return hasattr(event.target, "closest") and bool(event.target.closest(fields))
