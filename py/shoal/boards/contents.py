"""What lies on a board, be it the Map or a collage."""

from msgspec.structs import replace

from shoal.model.cards import Card
from shoal.model.collages import FIRST_COLLAGE, HEADLINE, Collage, Piece, Rule
from shoal.model.items import Item
from shoal.model.library import Library
from shoal.model.settings import AS_PUBLISHED

MAP = ""  # in place of a collage's id


def rule_of(library: Library, collage: Collage) -> Rule:
    return "published" if AS_PUBLISHED.get(library) else collage.rule


def collage_of(library: Library, collage_id: str) -> Collage:
    return library.collages.get(collage_id, FIRST_COLLAGE)


def pieces_of(library: Library, collage_id: str) -> dict[str, Piece]:
    """Those on the board and those that were."""
    return {key: piece for key, piece in library.pieces.items() if piece.collage == collage_id}


def piece_on(library: Library, board: str, key: str) -> Piece:
    """What a card shows. On the Map that is its item."""
    return Piece(MAP, key, image=library.items[key].image) if board == MAP else library.pieces[key]


def as_shown(item: Item, piece: Piece) -> Item:
    """The item in a card's words: a headline's are its title, and a passage's its description."""
    field = "title" if piece.element == HEADLINE else "text"
    return replace(item, **{field: piece.text}) if piece.text else item


def last_step(pieces: dict[str, Piece]) -> int:
    return max([piece.moments[-1].step for piece in pieces.values()], default=0)


def stacking(piece: Piece, card: Card) -> tuple[int, bool, bool, float, int]:
    """Sorts from the bottom up: by weight, then the person's cards, the last handled on top."""
    return piece.raised, card.latched, piece.by_person, piece.weight, piece.arrived
