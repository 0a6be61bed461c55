"""The sheet of gestures and shortcuts."""

from collections import defaultdict

from shoal.browser.dom import el
from shoal.browser.ffi import Js
from shoal.ui.shell.dialogs import open_dialog
from shoal.ui.shell.keys import Keys

GESTURES = {
    "Click, Shift+click": "Select a card, or one more",
    "Shift+drag": "Select the cards in a box",
    "Drag": "Move cards, or pan the board",
    "Drag a corner": "Resize the selected card",
    "Drag a cluster's name": "Move the whole cluster",
    "Double click": "Open a link, edit a note, or start one on a collage",
    "Pinch, Ctrl+wheel": "Zoom",
    "Drop, paste": "Put files, links or text at the pointer",
}
ARROWS = {"ArrowLeft": "←", "ArrowRight": "→", "ArrowUp": "↑", "ArrowDown": "↓"}


def show_help(keys: Keys) -> None:
    chords: defaultdict[str, list[str]] = defaultdict(list)
    for shortcut in keys.shortcuts:
        chords[shortcut.description] += shortcut.keys
    gestures = [part for how, what in GESTURES.items() for part in (el("dt", how), el("dd", what))]
    shortcuts = [
        part
        for what, how in chords.items()
        for part in (el("dt", *map(_key, dict.fromkeys(how))), el("dd", what))
    ]
    open_dialog(
        "Gestures and shortcuts",
        el("section", el("h3", "Pointer and touch"), el("dl", *gestures)),
        el("section", el("h3", "Keys"), el("dl", *shortcuts), el("small", "On a Mac, Ctrl is ⌘.")),
        look="help",
    )


def _key(chord: str) -> Js:
    held, plus, key = chord.rpartition("+")
    return el("kbd", held + plus + ARROWS.get(key, key))
