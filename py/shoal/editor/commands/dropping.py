"""Putting what was dropped or pasted at the pointer."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from shoal.boards.card_index import cells_around
from shoal.boards.contents import MAP, pieces_of
from shoal.editor.commands.cards import put_on_collage
from shoal.editor.tools.reshaping import LEAST_HEIGHT, LEAST_WIDTH
from shoal.model.cards import CARD_HEIGHT, CARD_WIDTH, Card
from shoal.model.collages import Piece, is_on_web
from shoal.model.geometry import overlap
from shoal.model.items import Item
from shoal.model.library import Changes, Library

MOST_AT_POINTER = 24  # more is an import, which goes to its topics and joins the pool
ON_A_COLLAGE = 2  # times as wide as on the Map, like the agent's cards


def put_at(library: Library, board: str, items: Sequence[Item], x: float, y: float) -> Changes:
    """In the free cells nearest a point. A card that is on the Map already stays where it is."""
    if len(items) > MOST_AT_POINTER:
        return Changes()
    if board == MAP:
        new = [item for item in items if item.id not in library.cards]
        cards = _free_cards([_shape(item) for item in new], [*library.cards.values()], x, y)
        placed = zip(new, cards, strict=True)
        return Changes(cards={item.id: replace(card, by_hand=True) for item, card in placed})
    known = pieces_of(library, board)
    pieces = [Piece(board, i.id, image="" if is_on_web(i.image) else i.image) for i in items]
    # A card that is dropped again keeps its size and style.
    shapes = [
        known.pop(piece.key, piece).latest_card or _shape(item, ON_A_COLLAGE)
        for piece, item in zip(pieces, items, strict=True)
    ]
    cards = _free_cards(shapes, [piece.card for piece in known.values() if piece.card], x, y)
    return put_on_collage(library, board, dict(zip(pieces, cards, strict=True)))


def free_card(taken: Iterable[Card], x: float, y: float, shape: Card) -> Card:
    """That shape, on the cell nearest a point where it covers none of these cards."""
    near = sorted(taken, key=lambda card: abs(card.x - x) + abs(card.y - y))  # clashes show at once
    corners = cells_around(x - shape.width / 2, y - shape.height / 2)
    cards = (replace(shape, x=left, y=top) for left, top in corners)
    return next(card for card in cards if not any(overlap(card, other) for other in near))


def fitted_to(card: Card, ratio: float, caption: float) -> Card:
    """Cut down to hold a picture of this width over height, and a caption of this height."""
    height = min(card.height - caption, card.width / ratio)
    width = max(round(height * ratio), LEAST_WIDTH)
    return replace(card, width=width, height=max(round(height + caption), LEAST_HEIGHT))


def _shape(item: Item, scale: int = 1) -> Card:
    """A picture gets a square, until its own shape is known."""
    height = CARD_WIDTH if item.kind == "image" else CARD_HEIGHT
    return Card(0, 0, CARD_WIDTH * scale, height * scale)


def _free_cards(shapes: Sequence[Card], taken: list[Card], x: float, y: float) -> Iterator[Card]:
    for shape in shapes:
        taken.append(free_card(taken, x, y, shape))
        yield taken[-1]
