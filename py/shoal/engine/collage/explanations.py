"""Showing the person what the field does: its clusters, its heat, and why a card is where it is."""

from collections import Counter
from heapq import nsmallest

import numpy as np

from shoal.boards.contents import MAP, collage_of, piece_on, pieces_of, rule_of
from shoal.engine.collage.agent import next_piece
from shoal.engine.collage.candidates import pool_of
from shoal.engine.collage.composition import Composition
from shoal.engine.collage.element_index import ElementIndex, index_elements
from shoal.engine.collage.features import labels_of
from shoal.engine.groups.names import name_sets
from shoal.engine.handlers import handles
from shoal.engine.session import Session
from shoal.layouts.collage.clusters import gather, touching
from shoal.layouts.field import pair_similarity
from shoal.model.collages import Collage, Piece
from shoal.model.folders import UNSORTED_NAME
from shoal.model.weights import FEATURES, WHOLE
from shoal.numerics.arrays import Ints
from shoal.protocol.jobs.collage import (
    FIND_CLUSTERS,
    SHOW_FIELD,
    WHY_HERE,
    CardCluster,
    Heat,
    Subject,
    Tie,
)

SMALLEST_CLUSTER = 3
NEARBY, TIES, SHARED_WORDS = 10, 4, 5  # the cards looked at, those named, and the words for each
TELLING = 0.1  # the share of a tie's strength that a feature must give to be named


@handles(FIND_CLUSTERS)
async def find_clusters(session: Session, collage_id: str) -> list[CardCluster]:
    """Cards that lie together and are related. Junk, in its corner, is one cluster."""
    element_index = await index_elements(session)
    composition = Composition(element_index, collage_of(session.library, collage_id))
    cast, cards = composition.cast, composition.cards.values()
    if len(cast) < SMALLEST_CLUSTER:
        return []
    is_junk = np.array([composition.is_junk(number) for number in composition.cards])
    similarity = composition.similarities(range(len(cast)))
    similarity[np.ix_(is_junk, is_junk)] = 1
    near = touching(np.array([(card.x, card.y, card.width, card.height) for card in cards]))
    found = gather(similarity, near & (is_junk == is_junk[:, None]))
    found = [members for members in found if len(members) >= SMALLEST_CLUSTER]
    rows = element_index.library_index.rows_of([piece.item for piece in cast])
    names = await name_sets(
        session, element_index.library_index, session.library, [np.unique(rows[m]) for m in found]
    )
    return [
        CardCluster(
            UNSORTED_NAME if is_junk[members[0]] else _shared_label(composition, members) or name,
            tuple(cast[number].key for number in members),
        )
        for members, name in zip(found, names, strict=True)
    ]


@handles(SHOW_FIELD)
async def show_field(session: Session, subject: Subject) -> Heat:
    """The field that a card finds if it is lifted, or that the next card will find."""
    element_index, collage = (
        await index_elements(session),
        collage_of(session.library, subject.collage),
    )
    composition = Composition(element_index, collage)
    if subject.key in composition.keys:
        number = composition.keys.index(subject.key)
        del composition.cards[number]
    elif piece := next_piece(composition, await pool_of(session, element_index, collage))[0]:
        number = composition.invite(piece)
    else:
        return Heat(b"", "")
    _, potential = composition.field(number, composition.similarities([number])[0])
    potential = potential - np.median(potential)
    scale = np.where(potential > 0, potential.max(), -potential.min()).clip(1e-9)
    cells = (128 + 127 * potential / scale).astype(np.uint8)
    return Heat(cells.tobytes(), _label(element_index, composition.cast[number]))


@handles(WHY_HERE)
async def why_here(session: Session, subject: Subject) -> list[Tie]:
    """The most related of a card's nearest cards, on a collage or on the Map."""
    element_index, library = await index_elements(session), session.library
    if subject.collage == MAP:
        collage, cards = Collage(MAP, ""), library.cards
    else:
        collage = collage_of(library, subject.collage)
        cards = {k: p.card for k, p in pieces_of(library, collage.id).items() if p.card}
    middles = {k: complex(c.x + c.width / 2, c.y + c.height / 2) for k, c in cards.items()}
    if (here := middles.pop(subject.key, None)) is None:
        return []
    keys = [
        subject.key,
        *nsmallest(NEARBY, middles, key=lambda key: (abs(middles[key] - here), key)),
    ]
    pieces = [piece_on(library, subject.collage, key) for key in keys]
    crowd = element_index.crowd(
        pieces, element_index.slots(pieces), np.array([p.arrived for p in pieces])
    )
    weights = np.array(collage.weights) / WHOLE
    sharpness = element_index.sharpness if rule_of(library, collage) == "published" else None
    features = crowd.similarities([0], sharpness)[:, 0]
    strengths, ties = pair_similarity(weights, features), []
    for other in 1 + np.argsort(-strengths[1:], kind="stable")[:TIES]:
        parts = weights * features[:, other]
        telling = [FEATURES[n] for n in np.argsort(-parts) if parts[n] > TELLING * strengths[other]]
        shared = set(crowd.stems[0].tolist()) & set(crowd.stems[other].tolist())
        sharpest = sorted(shared, key=lambda stem: (-element_index.sharpness[stem], stem))[
            :SHARED_WORDS
        ]
        words = tuple(
            element_index.spelling(stem) for stem in sharpest if element_index.sharpness[stem] > 0
        )
        label = _label(element_index, pieces[other])
        ties.append(Tie(keys[other], label, float(strengths[other]), tuple(telling), words))
    return ties


def _shared_label(composition: Composition, members: Ints) -> str:
    """When a feature such as the site outweighs the words, it is what a cluster has in common."""
    weights = composition.collage.weights
    feature, names = weights.index(max(weights)) - 1, Counter[str]()
    for number in members:
        piece = composition.cast[number]
        labels = labels_of(piece, composition.element_index.library.items[piece.item])
        names.update(labels[feature] if 0 <= feature < len(labels) else ())
    return next((name for name, count in names.most_common(1) if 2 * count > len(members)), "")


def _label(element_index: ElementIndex, piece: Piece) -> str:
    return piece.text or element_index.library.items[piece.item].label
