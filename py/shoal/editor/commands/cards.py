"""What the person does to cards, on the Map or on a collage."""

from collections.abc import Mapping

from msgspec.structs import replace

from shoal.model.boards import MAP, last_step, pieces_of
from shoal.model.cards import Card
from shoal.model.library import Changes, Library

Cards = Mapping[str, Card]


def put_cards(library: Library, board: str, cards: Mapping[str, Card | None]) -> Changes:
    """On a collage this is one step of the history, and None takes a piece off for good."""
    if board == MAP:
        return Changes(cards={k: card for k, card in cards.items() if card != library.cards[k]})
    pieces = pieces_of(library, board)
    step = last_step(pieces) + 1
    return Changes(
        pieces={
            key: replace(piece.moved(step, card), by_person=piece.by_person or card is None)
            for key, card in cards.items()
            if card != (piece := pieces[key]).card
        }
    )


def moved(cards: Cards, dx: float, dy: float) -> Cards:
    """Latched cards hold their places, unless the person has taken hold of them alone."""
    loose = {key: card for key, card in cards.items() if not card.latched} or cards
    return {k: replace(c, x=round(c.x + dx), y=round(c.y + dy)) for k, c in loose.items()}


def latch_toggled(cards: Cards) -> Cards:
    latched = not all(card.latched for card in cards.values())
    return {key: replace(card, latched=latched) for key, card in cards.items()}


def restyled(cards: Cards, **style: object) -> Cards:
    return {key: replace(card, style=replace(card.style, **style)) for key, card in cards.items()}
