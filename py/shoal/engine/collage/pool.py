"""The candidates for a collage, and which of them comes next."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat

import numpy as np

from shoal.model.collages import HEADLINE, Piece, is_on_web
from shoal.model.items import Element, Item
from shoal.numerics.arrays import Floats, Ints, numbered

MEDIA = np.array([1, 2.2, 2.6])  # the weights of an item's headline, of a passage and of a picture
# Fairness: n cards on the board that are like a candidate divide its claim by 1 + n times this.
SAME_SOURCE, SAME_ITEM = 0.12, 0.25  # the same site or feed, and the same document
SAME_MEDIUM = np.array([0, 0.03, 0.03])  # which gives some forty of each, among the headlines
RETURNING = 1e-6  # a removed card's claim, over the step at which it left: all that is new is first


def candidates_of(
    collage: str, item: Item, elements: Mapping[int, Element], web_images: bool
) -> list[Piece]:
    """The item's headline, with any picture that no element has, and its elements."""

    def may_show(image: str) -> bool:
        return web_images or not is_on_web(image)

    is_own = may_show(item.image) and all(e.image != item.image for e in elements.values())
    return [Piece(collage, item.id, image=item.image if is_own else "")] + [
        Piece(collage, item.id, number, element.text, element.image)
        for number, element in elements.items()
        if may_show(element.image)
    ]


class Pool:
    def __init__(self, candidates: list[Piece], items: Sequence[Item], weights: Floats) -> None:
        """The candidates come from these items, which have these weights."""
        self.candidates = candidates
        self._index = {piece.key: n for n, piece in enumerate(candidates)}
        places = {item.id: place for place, item in enumerate(items)}
        self._items = np.array([places[piece.item] for piece in candidates], np.intp)
        self._sources = numbered(item.feed or item.site or item.id for item in items)[self._items]
        self._media = np.array(
            [2 if p.image else p.element != HEADLINE for p in candidates], np.intp
        )
        self._plain = self.weights = weights[self._items] * MEDIA[self._media]

    def weigh(self, appeal: Floats) -> None:
        """Apply the person's interest, a factor for each candidate."""
        self.weights = self._plain * appeal

    def places(self, keys: Iterable[str]) -> Ints:
        """Where each piece is among the candidates, or -1."""
        return np.fromiter(map(self._index.get, keys, repeat(-1)), np.intp)

    def claims(self, shown: Ints, gone: Mapping[str, Piece]) -> Floats:
        """Each candidate's claim to come next, or 0, given the places of those on the board."""
        shown = shown[shown >= 0]
        from_source = np.bincount(self._sources[shown], minlength=len(self._sources))
        from_item = np.bincount(self._items[shown], minlength=len(self._items))
        of_medium = np.bincount(self._media[shown], minlength=len(MEDIA))
        claims: Floats = self.weights / (1 + SAME_SOURCE * from_source[self._sources])
        claims /= 1 + SAME_ITEM * from_item[self._items]
        claims /= (1 + SAME_MEDIUM * of_medium)[self._media]
        places = self.places(gone)
        returning = np.array(
            [0 if p.by_person else RETURNING / p.moments[-1].step for p in gone.values()]
        )
        claims[places[places >= 0]] = returning[places >= 0]
        claims[shown] = 0
        return claims
