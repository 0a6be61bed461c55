"""Radial: keywords stand on a circle, and each document at the sum of its keywords' vectors."""

from cmath import phase, rect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from math import atan, hypot, pi, sqrt, tau

from shoal.protocol.analysis import Keyword

FIRST_KEYWORDS = 12
MOST_DOCUMENTS = 5000  # the best of them: more dots would only hide each other
DEGREE, ZOOM_STEP, DEGREES = 2.0, 1.4, (0.5, 16.0)  # of the projection
LEAST_PULL = 0.4  # how near the centre a keyword may be dragged
SPREAD, WIDEST_SPREAD = 0.016, 0.17  # of documents that fall on one point, in radii of the rim
GOLDEN_ANGLE = pi * (3 - sqrt(5))

Weights = tuple[tuple[int, float], ...]  # a document's row of Eq. 2, by keyword, at length 1
Pile = tuple[Weights, list[tuple[int, complex]]]  # the hits that share a row, each with its offset


def projected(point: complex, degree: float) -> complex:
    """The same direction, at a radius that the arctangent keeps under 1."""
    radius = abs(point)
    return point * (atan(degree * radius) / (pi / 2) / radius) if radius else point


class Radial:
    """Points are complex numbers, and the rim is the unit circle."""

    def __init__(self, keywords: Sequence[Keyword]) -> None:
        self.keywords = keywords
        self.degree = DEGREE
        self.shows_grid, self.shows_rim = False, True
        self.is_projected, self.is_radius_locked = True, False
        self.anchors: dict[int, complex] = {}  # by keyword number
        self.placed = 0  # documents that hold a keyword on the circle
        self._piles: list[Pile] = []
        self._piles_holding: dict[int, list[Pile]] = {}  # by keyword number
        self._show(range(min(FIRST_KEYWORDS, len(keywords))))

    def with_keywords(self, keywords: Sequence[Keyword]) -> "Radial":
        """The same arrangement and switches, for a later analysis of the same search."""
        later, numbers = copy(self), {keyword.word: n for n, keyword in enumerate(keywords)}
        places = {self.keywords[number].word: at for number, at in self.anchors.items()}
        later.keywords = keywords
        later.anchors = {numbers[word]: at for word, at in places.items() if word in numbers}
        later._pile_up()
        return later

    def toggle(self, keyword: int) -> None:
        """Add a keyword in the widest gap, or drop it. The others stay where they were put."""
        if self.anchors.pop(keyword, None) is None:
            angles = sorted(phase(anchor) for anchor in self.anchors.values()) or [pi / 2]
            gaps = zip(angles, [*angles[1:], angles[0] + tau], strict=True)
            start, end = max(gaps, key=lambda gap: gap[1] - gap[0])
            self.anchors[keyword] = rect(1, (start + end) / 2)
        self._pile_up()

    def arrange(self, turns: Iterable[float]) -> None:
        """Put the keywords, in their present order, at these shares of a turn from the top."""
        for keyword, turn in zip(self.anchors, turns, strict=True):
            self.anchors[keyword] = rect(1, tau * turn - pi / 2)

    def move(self, keyword: int, to: complex) -> None:
        if to:
            pull = 1 if self.is_radius_locked else max(abs(to), LEAST_PULL)
            self.anchors[keyword] = to * (pull / abs(to))

    def zoom(self, steps: int) -> None:
        self.degree = min(max(self.degree * ZOOM_STEP**steps, DEGREES[0]), DEGREES[1])

    def shown_at(self, point: complex) -> complex:
        if self.is_projected:
            return projected(point, self.degree)
        return point * (projected(1, DEGREE).real * self.degree / DEGREE)

    def positions(self, keyword: int | None = None) -> dict[int, complex]:
        """Where each document is drawn; with a keyword, only those that hold it."""
        anchors, places = self.anchors, {}
        for weights, pile in self._piles if keyword is None else self._piles_holding[keyword]:
            point = self.shown_at(sum([weight * anchors[number] for number, weight in weights]))
            if self.is_projected and (over := abs(point) + abs(pile[-1][1]) - 0.99) > 0:
                point *= 1 - over / abs(point)
            for hit, offset in pile:
                places[hit] = point + offset
        return places

    def _show(self, keywords: Sequence[int]) -> None:
        self.anchors = dict.fromkeys(keywords, 0j)
        self.arrange(n / len(keywords) for n in range(len(keywords)))
        self._pile_up()

    def _pile_up(self) -> None:
        """Documents with the same weights share a point, so they are set out around it."""
        rows: defaultdict[int, list[tuple[int, float]]] = defaultdict(list)
        for number in sorted(self.anchors):
            keyword = self.keywords[number]
            for hit, value in zip(keyword.hits, keyword.values, strict=True):
                rows[hit].append((number, value))
        self.placed = len(rows)
        piles: defaultdict[Weights, list[int]] = defaultdict(list)
        for hit in sorted(rows)[:MOST_DOCUMENTS]:
            length = hypot(*(value for _, value in rows[hit]))
            weights = tuple((number, round(value / length, 3)) for number, value in rows[hit])
            piles[weights].append(hit)
        self._piles, self._piles_holding = [], defaultdict(list)
        for weights, hits in piles.items():
            step = min(SPREAD, WIDEST_SPREAD / sqrt(len(hits)))
            offsets = (
                rect(step * sqrt(n + 0.5 * bool(n)), n * GOLDEN_ANGLE) for n in range(len(hits))
            )
            self._piles.append(pile := (weights, list(zip(hits, offsets, strict=True))))
            for number, _ in weights:
                self._piles_holding[number].append(pile)
