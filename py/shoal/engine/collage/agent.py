"""The agent's work on a collage: a step, a fill, a re-cluster and a change of size."""

from collections.abc import Iterable
from time import perf_counter

import numpy as np
from msgspec.structs import replace

from shoal.boards.contents import collage_of
from shoal.boards.free_cells import FreeCells
from shoal.engine.collage.candidates import pool_of
from shoal.engine.collage.composition import Composition
from shoal.engine.collage.element_index import index_elements
from shoal.engine.collage.pool import Pool
from shoal.engine.collage.sizes import (
    affordable,
    cells_of,
    least_important_first,
    sizes_for,
    smaller_than,
)
from shoal.engine.handlers import handles
from shoal.engine.session import Session
from shoal.layouts.collage.clusters import placing_plan
from shoal.layouts.collage.placement import card_size
from shoal.model.cards import Card
from shoal.model.collages import Collage, Piece
from shoal.model.errors import RefusalError
from shoal.model.geometry import centre, encloses
from shoal.model.library import Changes
from shoal.numerics.arrays import Floats
from shoal.protocol.jobs.collage import FILL, RECLUSTER, RESIZE, STEP, Progress

PAST_PIECES = 600  # removed pieces that the history keeps
REWEIGHED = 0.05  # a smaller change in a piece's weight is not worth saving
MOST_REMOVED = 4  # in one step, so that a board thins out gently when its density is turned down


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
    collage = collage_of(session.library, collage_id)
    composition = Composition(await index_elements(session), collage)
    _place_again(composition, [n for n in composition.cards if composition.is_free(n)])
    return composition.changes


@handles(RESIZE)
async def resize(session: Session, collage: Collage) -> Changes:
    """A board that shrinks is laid out again, with as many of the agent's cards as it holds."""
    before = collage_of(session.library, collage.id)
    composition = Composition(await index_elements(session), collage)
    composition.changes.collages[collage.id] = collage
    if collage.columns < before.columns or collage.rows < before.rows:
        cards = composition.cards
        fixed = [n for n, card in cards.items() if card.latched or before.is_cool(card)]
        _bring_inside(composition, fixed, before)
        excess = sum(map(cells_of, cards.values())) - collage.capacity
        for number in least_important_first(composition.weights, composition.arrivals):
            if excess > 0 and number not in fixed and composition.cast[number].is_agents:
                excess -= cells_of(cards[number])
                composition.put(number, None)
        _place_again(composition, [number for number in cards if number not in fixed])
    return composition.changes


def _bring_inside(composition: Composition, fixed: list[int], before: Collage) -> None:
    """Cards in the cool space follow it. A latched one moves only if it would be off the board."""
    collage, cards = composition.collage, composition.cards
    moving = [n for n in fixed if before.is_cool(cards[n]) or not encloses(collage.box, cards[n])]
    free = FreeCells(collage, [cards[number] for number in fixed if number not in moving])
    for number in moving:
        card, (x, y) = cards[number], centre(cards[number])
        left = x * collage.columns / before.columns - card.width / 2
        top = y * collage.rows / before.rows - card.height / 2
        if placed := free.take_nearest(replace(card, x=round(left), y=round(top))):
            composition.put(number, placed)


def _place_again(composition: Composition, numbers: list[int]) -> None:
    """The agent's cards shrink if they must, or return to the pool. The person's do neither."""
    if not numbers:
        return
    shown = np.array([*composition.cards])
    similarity = composition.similarities(range(len(composition.cast)))
    areas = np.array([card.width * card.height for card in composition.cards.values()])
    lifted = {number: composition.cards.pop(number) for number in numbers}
    plan: Iterable[tuple[int, Floats]]
    if composition.rule == "related":
        plan = placing_plan(similarity[np.ix_(shown, shown)], ~np.isin(shown, numbers), areas)
    else:
        plan = (
            (n, similarity[number, shown]) for n, number in enumerate(shown) if number in lifted
        )
    for place, among_shown in plan:
        number, row = int(shown[place]), np.zeros(len(similarity), np.float32)
        row[shown], card = among_shown, lifted[number]
        is_agents = composition.cast[number].is_agents
        shapes = [card, *(smaller_than(card) if is_agents else ())]
        while not composition.place(number, row, shapes):
            if is_agents:
                composition.put(number, None)
                break
            if not _remove_least(composition, number):
                raise RefusalError("Your own cards do not all fit on a board of this size.")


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
    element_index, collage = await index_elements(session), collage_of(session.library, collage_id)
    cache, pool = element_index.library_index.cache, await pool_of(session, element_index, collage)
    last = cache.take(Composition)
    composition = cache.keep(
        last if last and last.resume(collage) else Composition(element_index, collage)
    )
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
        is_agents = number != newcomer and composition.cast[number].is_agents
        if is_agents and number in composition.cards and composition.is_free(number):
            composition.put(number, None)
            return True
    return False


def _forget(composition: Composition) -> None:
    """The pieces longest gone leave the history, and count as new to the pool again."""
    gone = [(p.moments[-1].step, key) for key, p in composition.gone.items() if not p.by_person]
    composition.changes.pieces |= {key: None for _, key in sorted(gone)[:-PAST_PIECES]}
