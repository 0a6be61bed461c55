"""Gives the pointer, the wheel and the keys to the board."""

from shoal.ui.app import App
from shoal.ui.board.input import BoardInput


def install(app: App) -> None:
    BoardInput(app.board, app.keys)
