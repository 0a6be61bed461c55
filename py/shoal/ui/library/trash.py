"""The trash."""

from functools import partial

from shoal.browser.dom import button, el, fill
from shoal.browser.ffi import Js
from shoal.editor.commands.items import empty_trash, forget_removed, restore
from shoal.editor.edits import Command, Edits
from shoal.language.wording import counted, day
from shoal.ui.shell.dialogs import open_dialog

MOST_SHOWN = 300


class Trash:
    def __init__(self, edits: Edits) -> None:
        self._edits = edits
        self._body = el("div", class_="stack", tabindex=-1)
        open_dialog("Trash", self._body)
        self._show()

    def _show(self) -> None:
        removed = self._edits.library.removed
        held = sorted((-r.at, r.item.label, key) for key, r in removed.items() if r.item)
        rows = (
            el("div", el("span", label), el("small", day(-at)), self._restorer("Restore", [key]))
            for at, label, key in held[:MOST_SHOWN]
        )
        about = f"{counted(len(held), 'item')}. Imports skip them, unless you bookmark one anew."
        content = [el("p", about if held else "The trash is empty.")]
        if held:
            everything = self._restorer("Restore all", [key for *_, key in held])
            emptier = button("Empty the trash", partial(self._edit, "Empty the trash", empty_trash))
            content.append(el("div", *rows, class_="checklist"))
            content.append(el("div", everything, emptier, class_="row end"))
        if gone := len(removed) - len(held):
            forget = button(
                "Allow them", partial(self._edit, "Allow removed items", forget_removed)
            )
            text = f"Imports still skip {counted(gone, 'item')} emptied from here."
            content.append(el("div", el("span", text, class_="faint"), forget, class_="row"))
        fill(self._body, *content)
        self._body.focus()

    def _restorer(self, label: str, item_ids: list[str]) -> Js:
        def act() -> None:
            self._edits.reorganise("Restore", partial(restore, item_ids=item_ids))
            self._edits.jobs.run("", self._show)

        return button(label, act)

    def _edit(self, label: str, command: Command) -> None:
        self._edits.edit(label, command)
        self._edits.jobs.run("", self._show)
