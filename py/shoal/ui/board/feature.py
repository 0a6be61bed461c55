"""Gives the pointer, the wheel and the keys to the board."""

from shoal.ui.board.canvas import BoardCanvas
from shoal.ui.board.input import BoardInput
from shoal.ui.shell.keys import Keys


def install_board(keys: Keys, board: BoardCanvas) -> None:
    BoardInput(board, keys)
