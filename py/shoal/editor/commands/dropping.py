"""Putting what was dropped or pasted at the pointer."""

from collections.abc import Iterable, Iterator, Sequence

from shoal.editor.commands.collages import put_on_collage
from shoal.model.boards import MAP, pieces_of
from shoal.model.card_index import cells_around
from shoal.model.cards import CARD_HEIGHT, CARD_WIDTH, Card
from shoal.model.collages import Piece, is_on_web
from shoal.model.geometry import overlap
from shoal.model.items import Item
from shoal.model.library import Changes, Library

MOST_AT_POINTER = 24  # more is an import, which goes to its topics and joins the pool
PICTURE_HEIGHT = 188


def put_at(library: Library, board: str, items: Sequence[Item], x: float, y: float) -> Changes:
    """In the free cells nearest a point. A card that is on the Map already stays where it is."""
    if len(items) > MOST_AT_POINTER:
        return Changes()
    if board == MAP:
        new = [item for item in items if item.id not in library.cards]
        cards = _free_cards(new, [*library.cards.values()], x, y)
        return Changes(cards={item.id: card for item, card in zip(new, cards, strict=True)})
    taken = [piece.card for piece in pieces_of(library, board).values() if piece.card]
    pieces = [Piece(board, i.id, image="" if is_on_web(i.image) else i.image) for i in items]
    cards = _free_cards(items, taken, x, y)
    return put_on_collage(library, board, dict(zip(pieces, cards, strict=True)))


def free_card(taken: Iterable[Card], x: float, y: float, height: int = CARD_HEIGHT) -> Card:
    """On the cell nearest a point where it covers none of these cards."""
    near = sorted(taken, key=lambda card: abs(card.x - x) + abs(card.y - y))  # clashes show at once
    corners = cells_around(x - CARD_WIDTH / 2, y - height / 2)
    cards = (Card(left, top, CARD_WIDTH, height) for left, top in corners)
    return next(card for card in cards if not any(overlap(card, other) for other in near))


def _free_cards(items: Sequence[Item], taken: list[Card], x: float, y: float) -> Iterator[Card]:
    for item in items:
        taken.append(
            free_card(taken, x, y, PICTURE_HEIGHT if item.kind == "image" else CARD_HEIGHT)
        )
        yield taken[-1]
