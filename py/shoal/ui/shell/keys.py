"""Keyboard shortcuts."""

from collections.abc import Callable

import js
from msgspec import Struct

from shoal.browser.dom import is_typing, on
from shoal.browser.ffi import Js
from shoal.ui.shell.scope import Scope

COVERS = ":popover-open, dialog[open]"  # the keys are theirs, and nothing behind them acts


class Shortcut(Struct, frozen=True):
    keys: tuple[str, ...]
    description: str
    action: Callable[[], object]
    applies: Callable[[], bool]
    scope: Scope


def chord(event: Js) -> str:
    """As "Ctrl+Shift+Z", "Delete" or "?". Ctrl stands for the Mac's Command key too."""
    key = getattr(event, "key", "")
    is_symbol = len(key) == 1 and not key.isalpha() and key != " "
    held = {"Ctrl": event.ctrlKey or event.metaKey, "Alt": event.altKey}
    held["Shift"] = event.shiftKey and not is_symbol
    name = "Space" if key == " " else key.upper() if len(key) == 1 else key
    return "+".join([*(modifier for modifier, is_held in held.items() if is_held), name])


class Keys:
    def __init__(self) -> None:
        self.shortcuts: list[Shortcut] = []
        on(js.document, "keydown", self._on_key)

    def add(
        self,
        keys: str,
        description: str,
        action: Callable[[], object],
        applies: Callable[[], bool] = lambda: True,
        scope: Scope = Scope.PAGE,
    ) -> None:
        """`keys` holds chords with spaces between. Of those that apply, the narrowest runs."""
        self.shortcuts.append(Shortcut(tuple(keys.split()), description, action, applies, scope))

    def _on_key(self, event: Js) -> None:
        if event.defaultPrevented or is_typing(event) or js.document.querySelector(COVERS):
            return
        pressed = chord(event)
        for shortcut in sorted(self.shortcuts, key=lambda each: (each.scope, each.description)):
            if pressed in shortcut.keys and shortcut.applies():
                event.preventDefault()
                shortcut.action()
                return
