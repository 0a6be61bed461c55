"""Showing interest in the pieces of a collage."""

from shoal.model.collages import Piece
from shoal.model.interest import INTEREST, STRONGEST_INTEREST, Mark
from shoal.model.library import Changes, Library


def express_interest(library: Library, pieces: list[Piece], change: int) -> Changes:
    """One click up (1) or down (-1) on each piece, or back to neutral (0)."""
    marks = dict(INTEREST.get(library))
    for piece in pieces:
        before = marks.pop(piece.element_key, None)
        level = change + (before.level if before and change * before.level > 0 else 0)
        if level:
            item = library.items[piece.item]
            words = (piece.text or item.text, item.label, *item.tags)
            level = max(-STRONGEST_INTEREST, min(level, STRONGEST_INTEREST))
            marks[piece.element_key] = Mark("\n".join(words), level)
    return INTEREST.change(marks) if marks != INTEREST.get(library) else Changes()
