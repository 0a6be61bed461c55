"""Showing the person what the field does: its clusters, its heat, and why a card is where it is."""

from collections import Counter
from heapq import nsmallest

import numpy as np

from shoal.agent.features import labels_of
from shoal.engine.collaging import next_piece
from shoal.engine.composition import Composition
from shoal.engine.naming import name_sets
from shoal.engine.pooling import pool_of
from shoal.engine.session import Session
from shoal.engine.studio import Studio, open_studio
from shoal.layouts.field import pair_similarity
from shoal.layouts.gathering import gather, touching
from shoal.model.collages import Collage, Piece
from shoal.model.steering import (
    MAP,
    Cluster,
    Heat,
    Subject,
    Tie,
    collage_of,
    piece_on,
    pieces_of,
    rule_of,
)
from shoal.model.tree import UNSORTED_NAME
from shoal.model.weights import FEATURES, WHOLE
from shoal.numerics.arrays import Ints

SMALLEST_CLUSTER = 3
NEARBY, TIES, SHARED_WORDS = 10, 4, 5  # the cards looked at, those named, and the words for each
TELLING = 0.1  # the share of a tie's strength that a feature must give to be named


async def find_clusters(session: Session, collage_id: str) -> list[Cluster]:
    """Cards that lie together and are related. Junk, in its corner, is one cluster."""
    studio = await open_studio(session)
    composition = Composition(studio, collage_of(session.library, collage_id))
    cast, cards = composition.cast, composition.cards.values()
    if len(cast) < SMALLEST_CLUSTER:
        return []
    is_junk = np.array([composition.is_junk(number) for number in composition.cards])
    similarity = composition.similarities(range(len(cast)))
    similarity[np.ix_(is_junk, is_junk)] = 1
    near = touching(np.array([(card.x, card.y, card.width, card.height) for card in cards]))
    found = gather(similarity, near & (is_junk == is_junk[:, None]))
    found = [members for members in found if len(members) >= SMALLEST_CLUSTER]
    rows = studio.understanding.rows_of([piece.item for piece in cast])
    names = await name_sets(
        session, studio.understanding, session.library, [np.unique(rows[m]) for m in found]
    )
    return [
        Cluster(
            UNSORTED_NAME if is_junk[members[0]] else _shared_label(composition, members) or name,
            tuple(cast[number].key for number in members),
        )
        for members, name in zip(found, names, strict=True)
    ]


async def show_field(session: Session, subject: Subject) -> Heat:
    """The field that a card finds if it is lifted, or that the next card will find."""
    studio, collage = await open_studio(session), collage_of(session.library, subject.collage)
    composition = Composition(studio, collage)
    if subject.key in composition.keys:
        number = composition.keys.index(subject.key)
        del composition.cards[number]
    elif piece := next_piece(composition, await pool_of(session, studio, collage))[0]:
        number = composition.invite(piece)
    else:
        return Heat(b"", "")
    _, potential = composition.field(number, composition.similarities([number])[0])
    potential = potential - np.median(potential)
    scale = np.where(potential > 0, potential.max(), -potential.min()).clip(1e-9)
    cells = (128 + 127 * potential / scale).astype(np.uint8)
    return Heat(cells.tobytes(), _label(studio, composition.cast[number]))


async def why_here(session: Session, subject: Subject) -> list[Tie]:
    """The most related of a card's nearest cards, on a collage or on the Map."""
    studio, library = await open_studio(session), session.library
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
    crowd = studio.crowd(pieces, studio.slots(pieces), np.array([p.arrived for p in pieces]))
    weights = np.array(collage.weights) / WHOLE
    sharpness = studio.sharpness if rule_of(library, collage) == "published" else None
    features = crowd.similarities([0], sharpness)[:, 0]
    strengths, ties = pair_similarity(weights, features), []
    for other in 1 + np.argsort(-strengths[1:], kind="stable")[:TIES]:
        parts = weights * features[:, other]
        telling = [FEATURES[n] for n in np.argsort(-parts) if parts[n] > TELLING * strengths[other]]
        shared = set(crowd.stems[0].tolist()) & set(crowd.stems[other].tolist())
        sharpest = sorted(shared, key=lambda stem: (-studio.sharpness[stem], stem))[:SHARED_WORDS]
        words = tuple(studio.spelling(stem) for stem in sharpest if studio.sharpness[stem] > 0)
        label = _label(studio, pieces[other])
        ties.append(Tie(keys[other], label, float(strengths[other]), tuple(telling), words))
    return ties


def _shared_label(composition: Composition, members: Ints) -> str:
    """When a feature such as the site outweighs the words, it is what a cluster has in common."""
    weights = composition.collage.weights
    feature, names = weights.index(max(weights)) - 1, Counter[str]()
    for number in members:
        piece = composition.cast[number]
        labels = labels_of(piece, composition.studio.library.items[piece.item])
        names.update(labels[feature] if 0 <= feature < len(labels) else ())
    return next((name for name, count in names.most_common(1) if 2 * count > len(members)), "")


def _label(studio: Studio, piece: Piece) -> str:
    return piece.text or studio.library.items[piece.item].label
