"""The agent's work on a collage: a step, a fill and a re-cluster."""

from dataclasses import dataclass
from time import perf_counter

import numpy as np
from msgspec.structs import replace

from shoal.engine.collage.candidates import pool_of
from shoal.engine.collage.composition import Composition
from shoal.engine.collage.element_index import open_studio
from shoal.engine.collage.pool import Pool
from shoal.engine.collage.sizes import TEXT_SIZES, affordable, least_important_first, sizes_for
from shoal.engine.handlers import handles
from shoal.engine.session import Session
from shoal.layouts.collage.clusters import placing_plan
from shoal.layouts.collage.placement import card_size
from shoal.model.boards import collage_of
from shoal.model.cards import Card
from shoal.model.collages import Piece
from shoal.model.errors import RefusalError
from shoal.model.library import Changes
from shoal.protocol.jobs.collage import FILL, RECLUSTER, STEP, Progress

PAST_PIECES = 600  # removed pieces that the history keeps
REWEIGHED = 0.05  # a smaller change in a piece's weight is not worth saving
MOST_REMOVED = 4  # in one step, so that a board thins out gently when its density is turned down


@dataclass
class _Kept:
    composition: Composition | None = None


@handles(STEP)
async def step(session: Session, collage_id: str) -> Progress:
    """Section 3: add the heaviest candidate, restack, and remove what no longer has room."""
    started = perf_counter()
    composition, pool = await _open(session, collage_id)
    piece, waiting = next_piece(composition, pool)
    shown, number = len(composition.cards), composition.invite(piece) if piece else -1
    is_unplaced = piece is not None and not _place(composition, pool, number)
    for _ in range(MOST_REMOVED):
        if not (is_unplaced or composition.room() < 0) or not _remove_least(composition, number):
            break
        is_unplaced = is_unplaced and not _place(composition, pool, number)
    _forget(composition)
    return Progress(
        composition.changes, waiting + shown - len(composition.cards), perf_counter() - started
    )


@handles(FILL)
async def fill(session: Session, collage_id: str) -> Progress:
    """Step after step, until the next card would push another off the board."""
    started = perf_counter()
    composition, pool = await _open(session, collage_id)
    room = composition.room()
    while True:
        piece, waiting = next_piece(composition, pool)
        number = composition.invite(piece) if piece else None
        if number is None or not _place(composition, pool, number, may_overfill=False):
            composition.step -= 1  # this one was not taken
            return Progress(composition.changes, waiting, perf_counter() - started)
        composition.step += 1
        if composition.step % 20 == 0:
            session.host.progress("Filling the collage", 1 - composition.room() / room)


@handles(RECLUSTER)
async def recluster(session: Session, collage_id: str) -> Changes:
    """Section 5.1: lift what is not latched, and place it again around what is."""
    composition = Composition(await open_studio(session), collage_of(session.library, collage_id))
    lifted = {n: card for n, card in composition.cards.items() if composition.is_free(n)}
    if not lifted:
        return Changes()
    similarity = composition.similarities(range(len(composition.cast)))
    areas = np.array([card.width * card.height for card in composition.cards.values()])
    composition.cards = {n: card for n, card in composition.cards.items() if n not in lifted}
    anchors = np.array([number not in lifted for number in range(len(composition.cast))])
    width, height = card_size(*TEXT_SIZES[0])
    as_they_came = (
        (n, similarity[n]) for n in sorted(lifted, key=composition.arrivals.__getitem__)
    )
    is_related = composition.rule == "related"
    for number, row in placing_plan(similarity, anchors, areas) if is_related else as_they_came:
        card = lifted[number]
        shapes = [card, replace(card, width=width, height=height)]
        if not composition.place(number, row, shapes):
            raise RefusalError(
                "These cards do not all fit. Make the collage larger, or remove some."
            )
    return composition.changes


def next_piece(composition: Composition, pool: Pool) -> tuple[Piece | None, int]:
    """The candidate with the best claim, and how many have one."""
    claims = pool.claims(pool.places(composition.keys), composition.gone)
    waiting = int(np.count_nonzero(claims))
    if not waiting:
        return None, 0
    chosen = int(claims.argmax())
    piece = composition.gone.get(pool.candidates[chosen].key, pool.candidates[chosen])
    arrived = 1 + int(composition.arrivals.max(initial=0))
    return replace(piece, weight=float(pool.weights[chosen]), arrived=arrived), waiting


async def _open(session: Session, collage_id: str) -> tuple[Composition, Pool]:
    """The pieces take the weights that the pool now gives them, which restacks them."""
    element_index, collage = await open_studio(session), collage_of(session.library, collage_id)
    kept = element_index.library_index.cache(_Kept)
    if not (kept.composition and kept.composition.resume(collage)):
        kept.composition = Composition(element_index, collage)
    composition, pool = kept.composition, await pool_of(session, element_index, collage)
    places = pool.places(composition.keys)
    pooled = np.flatnonzero(places >= 0)
    has_changed = np.abs(pool.weights[places[pooled]] / composition.weights[pooled] - 1) > REWEIGHED
    for number in pooled[has_changed].tolist():
        composition.reweigh(number, float(pool.weights[places[number]]))
    return composition, pool


def _place(composition: Composition, pool: Pool, number: int, *, may_overfill: bool = True) -> bool:
    sizes, room = sizes_for(composition.cast[number], pool.weights), composition.room()
    sizes = affordable(sizes, composition.collage.capacity, room, len(composition.cards))
    shapes = [Card(0, 0, *card_size(*s)) for s in sizes if may_overfill or s[0] * s[1] <= room]
    return composition.place(number, composition.similarities([number])[0], shapes)


def _remove_least(composition: Composition, newcomer: int) -> bool:
    for number in least_important_first(composition.weights, composition.arrivals):
        is_agents = number != newcomer and not composition.cast[number].by_person
        if is_agents and number in composition.cards and composition.is_free(number):
            composition.put(number, None)
            return True
    return False


def _forget(composition: Composition) -> None:
    """The pieces longest gone leave the history, and count as new to the pool again."""
    gone = [(p.moments[-1].step, key) for key, p in composition.gone.items() if not p.by_person]
    composition.changes.pieces |= {key: None for _, key in sorted(gone)[:-PAST_PIECES]}
