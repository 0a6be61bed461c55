"""Asking for one name, or for a list of them. What is refused stays in its field."""

from collections.abc import Callable, Sequence
from functools import partial

import js

from shoal.browser.dom import button, el, fill, on
from shoal.browser.ffi import Js
from shoal.editor.name_list import LONGEST_NAME, STARTER_NAMES, name_paths
from shoal.model.errors import RefusalError
from shoal.ui.shell.dialogs import labelled, open_form

ABOUT_LISTS = (
    "One name a line; indent a line to put it inside the one above. "
    "Each becomes a group, and draws the links that belong there."
)


class NameForm:
    def __init__(
        self,
        title: str,
        verb: str,
        check: Callable[[str], object],
        apply: Callable[[str], object],
        name: str = "",
    ) -> None:
        """`check` raises RefusalError for a name that cannot be used."""
        self.box = el(
            "input",
            type="text",
            value=name,
            required=True,
            maxlength=LONGEST_NAME,
            autocomplete="off",
        )
        self._choices = el("div", class_="chips")
        content = labelled("Name", self.box), _refusal_line(self.box, check), self._choices
        self.dialog = open_form(title, verb, lambda: apply(self.box.value), *content)

    def offer(self, names: Sequence[str]) -> None:
        fill(
            self._choices, *(button(n, partial(_enter, self.box, n), class_="chip") for n in names)
        )


def ask_names(apply: Callable[[list[tuple[str, ...]]], object], text: str = "") -> None:
    box = el("textarea", text, rows=12, required=True)

    def add_starters() -> None:
        lines = [*box.value.splitlines(), *(n for n in STARTER_NAMES if n not in box.value.split())]
        _enter(box, "\n".join(lines))

    open_form(
        "New groups from a list",
        "Create",
        lambda: apply(name_paths(box.value)),
        el("p", ABOUT_LISTS),
        labelled("Names", box),
        _refusal_line(box, name_paths),
        el("div", button("Add a starter list", add_starters), class_="row"),
    )


def _enter(box: Js, text: str) -> None:
    box.value = text
    box.focus()
    box.dispatchEvent(js.Event.new("input"))


def _refusal_line(box: Js, check: Callable[[str], object]) -> Js:
    """The form is not sent while `check` refuses the field's text."""
    line = el("p", class_="refusal", role="alert")

    def validate() -> str:
        try:
            check(box.value)
        except RefusalError as refusal:
            return str(refusal)
        return ""

    def on_input(_: Js) -> None:
        box.setCustomValidity(validate())
        line.textContent = ""

    def on_invalid(event: Js) -> None:
        event.preventDefault()
        line.textContent = validate()
        box.focus()

    box.setCustomValidity(validate())
    on(box, "input", on_input)
    on(box, "invalid", on_invalid)
    return line
