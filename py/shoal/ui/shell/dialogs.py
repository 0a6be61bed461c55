"""Modal dialogs."""

import asyncio
from collections.abc import Callable

import js

from shoal.browser.dom import Child, button, el, find, icon, on
from shoal.browser.ffi import Js
from shoal.editor.work_in_hand import WorkInHand

HALF_FILLED = "A form in the other tab is half filled in. Finish or close it there."


def open_dialog(title: str, *content: Child, look: str = "") -> Js:
    """Call `.close()` on the result to close it; it then removes itself."""
    close = button(icon("close"), lambda: dialog.close(), aria_label="Close", class_="plain")
    dialog: Js = el(
        "dialog",
        el("div", el("h2", title), close, class_="dialog-head"),
        el("div", *content, class_="dialog-body"),
        aria_label=title,
        class_=look,
    )
    on(dialog, "close", lambda _: dialog.remove())
    find("body").append(dialog)
    dialog.showModal()
    return dialog


def open_form(
    title: str, verb: str, submit: Callable[[], object], *content: Child, look: str = "primary"
) -> Js:
    """`submit` runs on Enter or on the verb's button, while the fields can still be read."""

    def submitted(event: Js) -> None:
        event.preventDefault()
        if dialog.open:  # a second click or Enter may arrive before it is removed
            submit()
            dialog.close()

    cancel = button("Cancel", lambda: dialog.close())
    buttons = el("div", cancel, el("button", verb, type="submit", class_=look), class_="row end")
    dialog = open_dialog(title, el("form", *content, buttons, class_="stack", on_submit=submitted))
    on(dialog, "input", lambda _: dialog.toggleAttribute("data-unsent", True))
    first = dialog.querySelector("input, textarea, select")
    (first or cancel).focus()
    if first and first.tagName == "INPUT":
        first.select()
    return dialog


def guard_open_forms(in_hand: WorkInHand) -> None:
    """Something typed into a form holds up the closing of the tab, and its handing over."""

    def obstacle() -> str:
        return HALF_FILLED if find("dialog[open][data-unsent]") else ""

    on(js.window, "beforeunload", lambda event: obstacle() and event.preventDefault())
    in_hand.obstacles.append(obstacle)


def keep_double_clicks_in_dialogs() -> None:
    """If the first click closes a dialog, the second must not press what lay under it."""
    began_inside = False

    def clicked(event: Js) -> None:
        nonlocal began_inside
        is_inside = bool(event.target.closest("dialog"))
        if event.detail < 2:
            began_inside = is_inside
        elif began_inside and not is_inside:
            event.stopPropagation()
            event.preventDefault()

    for name in ("click", "dblclick"):
        on(find("body"), name, clicked, capture=True)


async def confirm(title: str, text: str, verb: str, look: str = "primary") -> bool:
    answer: asyncio.Future[bool] = asyncio.Future()
    dialog = open_form(title, verb, lambda: answer.set_result(True), el("p", text), look=look)
    on(dialog, "close", lambda _: None if answer.done() else answer.set_result(False))
    return await answer


def labelled(label: str, control: Js) -> Js:
    return el("label", el("span", label), control, class_="field")
