"""The candidates for a collage, and which of them comes next."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from shoal.model.collages import HEADLINE, Piece, is_on_web
from shoal.model.items import Element, Item
from shoal.numerics.arrays import Floats, Ints

PICTURE, PASSAGE = 2.2, 0.9  # their weights beside their item's headline
SAME_SOURCE = (
    0.12  # fairness: n cards from a site or feed divide its next one's weight by 1 + n x this
)
SAME_ITEM = 0.6  # what each card shown from a document leaves of the weight of its next one
RETURNING = 1e-6  # a removed card's weight, for each step away: all that is new comes before it


def candidates_of(
    collage: str, item: Item, elements: Mapping[int, Element], web_images: bool
) -> list[Piece]:
    """The item's headline, with its picture if that may be shown, and its elements."""

    def may_show(image: str) -> bool:
        return web_images or not is_on_web(image)

    headline = Piece(collage, item.id, image=item.image if may_show(item.image) else "")
    return [headline] + [
        Piece(collage, item.id, number, element.text, element.image)
        for number, element in elements.items()
        if not element.image or (element.image != item.image and may_show(element.image))
    ]


class Pool:
    def __init__(self, candidates: list[Piece], items: Sequence[Item], weights: Floats) -> None:
        """The candidates come from these items, which have these weights."""
        self.candidates = candidates
        self.index = {piece.key: n for n, piece in enumerate(candidates)}
        places = {item.id: place for place, item in enumerate(items)}
        self._items = np.array([places[piece.item] for piece in candidates], np.intp)
        self._sources = _numbered(item.feed or item.site or item.id for item in items)[self._items]
        kinds = [
            PICTURE if p.image else 1 if p.element == HEADLINE else PASSAGE for p in candidates
        ]
        self._plain = self.weights = weights[self._items] * kinds

    def weigh(self, appeal: Floats) -> None:
        """Apply the person's interest, a factor for each candidate."""
        self.weights = self._plain * appeal

    def claims(self, pieces: Mapping[str, Piece], step: int) -> Floats:
        """Each candidate's claim to come next, given a collage's pieces; 0 if it may not come."""
        claims, shown = self.weights.copy(), []
        for key, piece in pieces.items():
            if (n := self.index.get(key)) is not None:
                last = piece.moments[-1]
                if last.card:
                    shown.append(n)
                else:
                    claims[n] = 0 if piece.by_person else RETURNING * (step - last.step + 1)
        claims[shown] = 0
        claims /= 1 + SAME_SOURCE * _times_shown(self._sources, shown)
        claims *= SAME_ITEM ** _times_shown(self._items, shown)
        return claims


def _numbered(values: Iterable[str]) -> Ints:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], np.intp)


def _times_shown(labels: Ints, shown: list[int]) -> Ints:
    return np.bincount(labels[shown], minlength=labels.max(initial=0) + 1)[labels]
