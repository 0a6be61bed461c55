"""What the person does to cards, on the Map or on a collage."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from shoal.boards.contents import MAP, last_step, pieces_of, stacking
from shoal.model.cards import Card
from shoal.model.collages import Piece
from shoal.model.library import Changes, Library

Cards = Mapping[str, Card]


def put_cards(library: Library, board: str, cards: Mapping[str, Card | None]) -> Changes:
    """On a collage this is one step of the history, and None takes a piece off for good.

    Any work on a card but latching makes it the person's. One that is moved comes out on top.
    """
    if board == MAP:
        changed = ((k, card) for k, card in cards.items() if card != library.cards[k])
        return Changes(cards={k: card and _by_hand(card, library.cards[k]) for k, card in changed})
    pieces, changes = pieces_of(library, board), Changes()
    step, ranks = last_step(pieces) + 1, _ranks_on_top(pieces, cards)
    for key, card in cards.items():
        piece = pieces[key]
        if card != (was := piece.card):
            is_only_latch = was and card == replace(was, latched=not was.latched)
            is_only_style = was and card and card == replace(was, style=card.style)
            changes.pieces[key] = replace(
                piece.moved(step, card),
                by_person=piece.by_person or not is_only_latch,
                raised=piece.raised if is_only_latch or is_only_style else ranks[key],
            )
    return changes


def put_on_collage(library: Library, collage_id: str, cards: Mapping[Piece, Card]) -> Changes:
    """What the person brings, which the agent will not remove."""
    pieces = pieces_of(library, collage_id)
    step, arrived = last_step(pieces) + 1, max((p.arrived for p in pieces.values()), default=0)
    return Changes(
        pieces={
            piece.key: replace(
                pieces.get(piece.key, piece).moved(step, card), by_person=True, arrived=arrived
            )
            for piece, card in cards.items()
        }
    )


def bring_to_front(library: Library, collage_id: str, keys: Iterable[str]) -> Changes:
    pieces = pieces_of(library, collage_id)
    ranks = _ranks_on_top(pieces, [key for key in keys if pieces[key].card])
    return Changes(
        pieces={k: replace(pieces[k], raised=rank, by_person=True) for k, rank in ranks.items()}
    )


def _by_hand(card: Card, was: Card) -> Card:
    return replace(card, by_hand=was.by_hand or (card.x, card.y) != (was.x, was.y))


def _ranks_on_top(pieces: Mapping[str, Piece], keys: Iterable[str]) -> dict[str, int]:
    """Above all others, and in their present order."""
    top = max((piece.raised for piece in pieces.values()), default=0)
    ordered = sorted(keys, key=lambda key: stacking(pieces[key], pieces[key].card or Card(0, 0)))
    return {key: rank for rank, key in enumerate(ordered, top + 1)}


def moved(cards: Cards, dx: float, dy: float) -> Cards:
    """Latched cards hold their places, unless the person has taken hold of them alone."""
    loose = {key: card for key, card in cards.items() if not card.latched} or cards
    return {k: replace(c, x=round(c.x + dx), y=round(c.y + dy)) for k, c in loose.items()}


def with_latest_look(library: Library, cards: Cards) -> Cards:
    """Cards from a collage's history: at their places then, in their sizes and styles since."""
    latest = {key: library.pieces[key].latest_card or card for key, card in cards.items()}
    return {k: replace(latest[k], x=c.x, y=c.y, latched=c.latched) for k, c in cards.items()}


def latch_toggled(cards: Cards) -> Cards:
    latched = not all(card.latched for card in cards.values())
    return {key: replace(card, latched=latched) for key, card in cards.items()}


def restyled(cards: Cards, **style: object) -> Cards:
    return {key: replace(card, style=replace(card.style, **style)) for key, card in cards.items()}
