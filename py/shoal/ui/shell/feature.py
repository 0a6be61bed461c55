"""Adds what belongs to no one feature: the menus, undo, and the guard on open forms."""

from shoal.ui.app import App
from shoal.ui.shell.dialogs import guard_open_forms
from shoal.ui.shell.menus import install_menus
from shoal.ui.shell.undo import install_undo


def install(app: App) -> None:
    install_menus()
    guard_open_forms()
    install_undo(app.edits, app.keys, app.frames)
