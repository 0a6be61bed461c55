"""Which of two features answers, where both offer the same shortcut or export."""

from enum import IntEnum, auto


class Scope(IntEnum):
    """What an offer is about. The narrowest that applies is taken."""

    SELECTION = auto()
    VIEW = auto()
    PAGE = auto()
