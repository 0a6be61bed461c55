"""A collage while the agent works on it."""

from random import Random

import numpy as np
from msgspec.structs import replace

from shoal.boards.contents import last_step, pieces_of, rule_of
from shoal.engine.collage.element_index import ElementIndex
from shoal.layouts.collage.placement import CollageField, boxes_of
from shoal.layouts.field import pair_similarity
from shoal.model.cards import Card
from shoal.model.collages import Collage, Piece
from shoal.model.folders import UNSORTED
from shoal.model.library import Changes, Library
from shoal.model.weights import WHOLE
from shoal.numerics.arrays import Floats


class Composition:
    """Pieces are numbered by their place in `cast`: those on the board, and those about to be."""

    def __init__(self, element_index: ElementIndex, collage: Collage) -> None:
        self.element_index, self.collage, self.changes = element_index, collage, Changes()
        pieces = pieces_of(element_index.library, collage.id)
        self.step = last_step(pieces) + 1
        self.rule = rule_of(element_index.library, collage)
        shown = {key: card for key, piece in pieces.items() if (card := piece.moments[-1].card)}
        self.keys = sorted(shown, key=lambda key: (pieces[key].arrived, key))
        self.cast = [pieces.pop(key) for key in self.keys]
        self.gone = pieces  # those that were on the board once
        self.cards = dict(enumerate(map(shown.__getitem__, self.keys)))  # of those on the board
        self._boxes = boxes_of([*self.cards.values()])
        self._latched = np.array([card.latched for card in self.cards.values()], bool)
        self.arrivals = np.array([piece.arrived for piece in self.cast], int)
        self.weights = np.array([piece.weight for piece in self.cast])
        self._slots = element_index.slots(self.cast)
        self._expected = element_index.library.pieces.copy()

    def resume(self, collage: Collage) -> bool:
        """Go on to the next step, if nothing but its own changes has happened since."""
        library, expected = self.element_index.library, self._expected
        Library(pieces=expected).apply(self.changes)
        is_same = collage == self.collage and rule_of(library, collage) == self.rule
        if not (is_same and self.changes and expected == library.pieces):
            return False
        self._expected = library.pieces.copy()  # the very same records compare fastest
        self.gone = {key: piece for key, piece in self.gone.items() if key in expected}
        self.changes, self.step = Changes(), self.step + 1
        shown = [*self.cards]
        self.cast, self.keys = [self.cast[n] for n in shown], [self.keys[n] for n in shown]
        self.cards = dict(enumerate(self.cards.values()))
        rows = np.array(shown, np.intp)
        self._boxes = self._boxes[rows]
        self._latched = self._latched[rows]
        self._slots = self._slots[rows]
        self.arrivals, self.weights = self.arrivals[rows], self.weights[rows]
        return True

    def invite(self, piece: Piece) -> int:
        self._slots = np.append(self._slots, self.element_index.slots([piece]))
        self.cast.append(piece)
        self.keys.append(piece.key)
        self._boxes = np.vstack([self._boxes, [0, 0, 0, 0]])
        self.arrivals = np.append(self.arrivals, piece.arrived)
        self._latched = np.append(self._latched, False)
        self.weights = np.append(self.weights, piece.weight)
        return len(self.cast) - 1

    def similarities(self, numbers: range | list[int]) -> Floats:
        """Eq. 1 for each of these pieces, with the whole cast."""
        crowd = self.element_index.crowd(self.cast, self._slots, self.arrivals)
        weights = np.array(self.collage.weights, np.float32) / WHOLE
        sharpness = self.element_index.sharpness if self.rule == "published" else None
        return pair_similarity(weights, crowd.similarities(numbers, sharpness))

    def is_junk(self, number: int) -> bool:
        piece = self.cast[number]
        filing = self.element_index.library.filings.get(piece.item)
        return bool(filing and filing.group == UNSORTED and not piece.text)

    def field(self, number: int, similarity: Floats) -> tuple[CollageField, Floats]:
        """The board as a piece that is not on it finds it."""
        shown = np.array([*self.cards], int)
        surface = CollageField(self.collage, self.rule, self._boxes[shown], self._latched[shown])
        if self.rule == "related" and self.is_junk(number):
            return surface, surface.junk_potential()
        return surface, surface.potential(similarity[shown], self.weights[shown])

    def place(self, number: int, similarity: Floats, shapes: list[Card]) -> bool:
        """Put a piece down in the first of these shapes for which the rule allows a place."""
        surface, potential = self.field(number, similarity)
        for shape in shapes:
            if found := surface.place(potential, shape.width, shape.height, Random(self.step)):
                self.put(number, replace(shape, x=found[0], y=found[1]))
                return True
        return False

    def put(self, number: int, card: Card | None) -> None:
        """Record where a piece now is. None returns it to the pool."""
        if card:
            self.cards[number], self._boxes[number] = card, boxes_of([card])
        else:
            self.cards.pop(number, None)
        self._record(number, self.cast[number].moved(self.step, card))

    def reweigh(self, number: int, weight: float) -> None:
        self.weights[number] = weight
        self._record(number, replace(self.cast[number], weight=weight))

    def is_free(self, number: int) -> bool:
        """Whether the agent may move a piece that is on the board."""
        card = self.cards[number]
        return not card.latched and not self.collage.is_cool(card)

    def room(self) -> float:
        """The cells that cards may still cover before the board counts as full."""
        collage = self.collage
        boxes = self._boxes[[*self.cards]].clip(0, (collage.columns, collage.rows) * 2)
        covered = ((boxes[:, 2] - boxes[:, 0]) * (boxes[:, 3] - boxes[:, 1])).sum()
        return float(collage.capacity - covered)

    def _record(self, number: int, piece: Piece) -> None:
        self.cast[number] = self.changes.pieces[piece.key] = piece
        if piece.card:
            self.gone.pop(piece.key, None)
        else:
            self.gone[piece.key] = piece
