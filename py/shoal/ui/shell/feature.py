"""Adds what belongs to no one feature: the menus, undo, and the guard on open forms."""

from shoal.editor.edits import Edits
from shoal.ui.shell.dialogs import guard_open_forms, keep_double_clicks_in_dialogs
from shoal.ui.shell.frames import Frames
from shoal.ui.shell.keys import Keys
from shoal.ui.shell.menus import install_menus
from shoal.ui.shell.undo import install_undo


def install_shell(edits: Edits, keys: Keys, frames: Frames) -> None:
    install_menus()
    guard_open_forms(edits.in_hand)
    keep_double_clicks_in_dialogs()
    install_undo(edits, keys, frames)
