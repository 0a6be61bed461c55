"""The agent's work on a collage: a step, a fill and a re-cluster."""

import numpy as np
from msgspec.structs import replace

from shoal.agent.pool import Pool
from shoal.agent.sizes import TEXT_SIZES, least_important, sizes_for
from shoal.engine.composition import Composition
from shoal.engine.pooling import pool_of
from shoal.engine.session import Session
from shoal.engine.studio import open_studio
from shoal.layouts.collage import card_size
from shoal.layouts.gathering import placing_order
from shoal.model.cards import Card
from shoal.model.collages import Piece
from shoal.model.jobs import RefusalError
from shoal.model.library import Changes
from shoal.model.steering import Progress, collage_of

PAST_PIECES = 600  # removed pieces that the history keeps
REWEIGHED = 0.05  # a smaller change in a piece's weight is not worth saving
MOST_REMOVED = 4  # in one step, so that a board thins out gently when its density is turned down


async def step(session: Session, collage_id: str) -> Progress:
    """Section 3: add the heaviest candidate, restack, and remove what no longer has room."""
    composition, pool = await _open(session, collage_id)
    piece = next_piece(composition, pool)
    number = composition.invite(piece) if piece else -1
    is_waiting = piece is not None and not _place(composition, pool, number)
    for _ in range(MOST_REMOVED):
        if not (is_waiting or composition.room() < 0) or not _remove_least(composition, number):
            break
        is_waiting = is_waiting and not _place(composition, pool, number)
    _forget(composition)
    return _progress(composition, pool)


async def fill(session: Session, collage_id: str) -> Progress:
    """Step after step, until the next card would push another off the board."""
    composition, pool = await _open(session, collage_id)
    room = composition.room()
    while piece := next_piece(composition, pool):
        number = composition.invite(piece)
        if not _place(composition, pool, number, composition.room()):
            break
        composition.step += 1
        if number % 20 == 0:
            session.host.progress("Filling the collage", 1 - composition.room() / room)
    return _progress(composition, pool)


async def recluster(session: Session, collage_id: str) -> Changes:
    """Section 5.1: lift what is not latched, and place it again around what is."""
    composition = Composition(await open_studio(session), collage_of(session.library, collage_id))
    lifted = {n: card for n, card in composition.cards.items() if composition.is_free(n)}
    if not lifted:
        return Changes()
    similarity = composition.similarities(range(len(composition.cast)))
    composition.cards = {n: card for n, card in composition.cards.items() if n not in lifted}
    anchors = np.array([number not in lifted for number in range(len(composition.cast))])
    width, height = card_size(*TEXT_SIZES[0])
    for number in placing_order(similarity, anchors):
        card = lifted[number]
        shapes = [card, replace(card, width=width, height=height)]
        if not composition.place(number, similarity[number], shapes):
            raise RefusalError(
                "These cards do not all fit. Make the collage larger, or remove some."
            )
    return composition.changes


def next_piece(composition: Composition, pool: Pool) -> Piece | None:
    claims = pool.claims(composition.pieces, composition.step)
    if not claims.any():
        return None
    chosen = int(claims.argmax())
    piece = composition.pieces.get(pool.candidates[chosen].key, pool.candidates[chosen])
    arrived = 1 + max([other.arrived for other in composition.cast], default=0)
    return replace(piece, weight=float(pool.weights[chosen]), arrived=arrived)


async def _open(session: Session, collage_id: str) -> tuple[Composition, Pool]:
    """The pieces take the weights that the pool now gives them, which restacks them."""
    studio, collage = await open_studio(session), collage_of(session.library, collage_id)
    composition, pool = Composition(studio, collage), await pool_of(session, studio, collage)
    weights = pool.weights
    for number, piece in enumerate(composition.cast):
        index = pool.index.get(piece.key)
        if index is not None and abs(weights[index] / piece.weight - 1) > REWEIGHED:
            composition.reweigh(number, float(weights[index]))
    return composition, pool


def _place(composition: Composition, pool: Pool, number: int, room: float = np.inf) -> bool:
    sizes = sizes_for(composition.cast[number], pool.weights)
    shapes = [Card(0, 0, *card_size(*size)) for size in sizes if size[0] * size[1] <= room]
    return composition.place(number, composition.similarities([number])[0], shapes)


def _remove_least(composition: Composition, newcomer: int) -> bool:
    removable = {
        n: composition.cast[n]
        for n in composition.cards
        if n != newcomer and not composition.cast[n].by_person and composition.is_free(n)
    }
    if removable:
        composition.put(least_important(removable), None)
    return bool(removable)


def _forget(composition: Composition) -> None:
    """The pieces longest gone leave the history, and count as new to the pool again."""
    if len(composition.pieces) - len(composition.cards) > PAST_PIECES:
        gone = [p for p in composition.pieces.values() if not p.card and not p.by_person]
        for piece in sorted(gone, key=lambda p: (p.moments[-1].step, p.key))[:-PAST_PIECES]:
            composition.changes.pieces[piece.key] = None


def _progress(composition: Composition, pool: Pool) -> Progress:
    waiting = np.count_nonzero(pool.claims(composition.pieces, composition.step))
    return Progress(composition.changes, int(waiting))
