"""Keeps a card of a collage from hiding another where the person did not choose that."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from shoal.boards.contents import collage_of, last_step, pieces_of
from shoal.boards.free_cells import FreeCells
from shoal.editor.commands.cards import Cards, put_cards
from shoal.model.cards import Card
from shoal.model.collages import GUTTER, Collage, Piece
from shoal.model.geometry import overlap
from shoal.model.library import Changes, Library


def clear_of(collage: Collage, card: Card, taken: Collection[Card]) -> Card:
    """The card where it is, or else at the nearest free place, or else under the board."""
    if not any(overlap(card, other) for other in taken):
        return card
    bottom = max(other.y + other.height for other in taken)
    return FreeCells(collage, taken).take_nearest(card) or replace(card, y=bottom + GUTTER)


def resize(library: Library, board: str, key: str, card: Card) -> Changes:
    """The agent's cards give way to one that grows, but not to a picture that blends into them."""
    changes = put_cards(library, board, {key: card})
    if not card.style.blended:
        was = library.pieces[key].card
        covered = [p for p in _under(library, board, card) if not _is_under(p, was)]
        changes.update(_moved_aside(library, board, changes, covered))
    return changes


def bring_back(library: Library, board: str, cards: Cards) -> Changes:
    """Cards from the history, on a board that has changed since. The person's others stay put."""
    collage, pieces = collage_of(library, board), pieces_of(library, board)
    others = (p for key, p in pieces.items() if key not in cards and not _gives_way(collage, p))
    fixed, placed = [piece.card for piece in others if piece.card], dict(cards)
    returning = [key for key, card in cards.items() if _place(card) != _place(pieces[key].card)]
    fixed += [card for key, card in cards.items() if key not in returning]
    for key in returning:
        placed[key] = clear_of(collage, cards[key], fixed)
        fixed.append(placed[key])
    changes = put_cards(library, board, placed)
    covered = [p for key in returning for p in _under(library, board, placed[key])]
    changes.update(
        _moved_aside(library, board, changes, [p for p in covered if p.key not in cards])
    )
    return changes


def after_undo(library: Library, undone: Changes, restored: Changes) -> Changes:
    """Moves the cards that the agent has since put where an undo or a redo puts others back."""
    changes, covered = Changes(), []
    for key, piece in restored.pieces.items():
        was = undone.pieces.get(key)
        if piece and piece.card and _place(piece.card) != _place(was.card if was else None):
            since = piece.moments[-1].step if was else 0
            under = _under(library, piece.collage, piece.card)
            covered += [
                p for p in under if p.key not in restored.pieces and p.moments[-1].step >= since
            ]
    for board in sorted({piece.collage for piece in covered}):
        own = [piece for piece in covered if piece.collage == board]
        changes.update(_moved_aside(library, board, Changes(), own))
    return changes


def _place(card: Card | None) -> tuple[int, ...] | None:
    return (card.x, card.y, card.width, card.height) if card else None


def _is_under(piece: Piece, card: Card | None) -> bool:
    return bool(piece.card and card and overlap(piece.card, card))


def _gives_way(collage: Collage, piece: Piece) -> bool:
    return piece.is_agents and not (piece.card and collage.is_cool(piece.card))


def _under(library: Library, board: str, card: Card) -> list[Piece]:
    """The agent's cards that this one overlaps."""
    collage, pieces = collage_of(library, board), library.pieces.values()
    return [
        p for p in pieces if p.collage == board and _is_under(p, card) and _gives_way(collage, p)
    ]


def _moved_aside(library: Library, board: str, made: Changes, covered: Iterable[Piece]) -> Changes:
    """Each to the nearest free place once `made` is made, or failing that back to the pool."""
    moving = {piece.key: piece for piece in covered if piece.key not in made.pieces}
    collage, pieces = collage_of(library, board), pieces_of(library, board)
    staying = (p for key, p in (pieces | made.pieces).items() if p and key not in moving)
    taken = [p.card for p in staying if p.card] + [collage.cool_space] * collage.has_cool_space
    free, step = FreeCells(collage, taken), last_step(pieces) + 1
    return Changes(
        pieces={
            key: piece.moved(step, piece.card and free.take_nearest(piece.card))
            for key, piece in sorted(moving.items())
        }
    )
