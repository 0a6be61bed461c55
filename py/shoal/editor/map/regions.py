"""The part of the Map that a group holds, derived from the cards when it is first needed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from functools import cache, cached_property
from itertools import product
from math import sqrt

from shoal.boards.card_index import BLOCK
from shoal.editor.map.outline import SHORE, Square, border, coast
from shoal.model.cards import CARD_HEIGHT, CARD_WIDTH, CELL_HEIGHT, CELL_WIDTH
from shoal.model.geometry import Box

Path = tuple[str, ...]  # group ids from the top down; (UNSORTED,) for the unsorted items
Owners = dict[Square, Path]  # by cell

COLUMNS, ROWS = BLOCK // CELL_WIDTH, BLOCK // CELL_HEIGHT
_CELLS = tuple(product(range(COLUMNS), range(ROWS)))  # of a block
_AROUND = sorted(set(product((-1, 0, 1), repeat=2)) - {(0, 0)}, key=lambda s: (all(s), s))


def cell_at(x: float, y: float) -> Square:
    return int(x // CELL_WIDTH), int(y // CELL_HEIGHT)


def cell_box(cell: Square) -> Box:
    """Where a card in the cell would lie."""
    return Box(cell[0] * CELL_WIDTH, cell[1] * CELL_HEIGHT, CARD_WIDTH, CARD_HEIGHT)


class Region:
    """A subgroup's cells. Those of the shore carry its colour out to the coast."""

    def __init__(self, path: Path, inland: Owners, shore: Owners) -> None:
        self.path, self._cells = path, (inland, shore)

    @property
    def group(self) -> str:
        return self.path[-1]

    @property
    def inland(self) -> Owners:
        return self._inland_and_shore()[0]

    @cached_property
    def parts(self) -> list["Region"]:
        """Its subgroups' regions, the largest first."""
        depth = len(self.path)
        found: defaultdict[str, tuple[Owners, Owners]] = defaultdict(lambda: ({}, {}))
        for place, owners in enumerate(self._inland_and_shore()):
            for cell, path in owners.items():
                if len(path) > depth:
                    found[path[depth]][place][cell] = path
        ordered = sorted(found, key=lambda group: (-len(found[group][0]), group))
        return [Region((*self.path, group), *found[group]) for group in ordered]

    @cached_property
    def side(self) -> float:
        """Of a square as large."""
        return sqrt(len(self.inland) * CELL_WIDTH * CELL_HEIGHT)

    @cached_property
    def outline(self) -> str:
        """To be cut off at the coast."""
        inland, shore = self._inland_and_shore()
        return border(inland.keys() | shore.keys())

    @cached_property
    def box(self) -> Box:
        return _bounds(self.inland.keys(), CELL_WIDTH, CELL_HEIGHT)

    @cached_property
    def anchor(self) -> tuple[float, float]:
        return _middle(self.inland.keys(), CELL_WIDTH, CELL_HEIGHT)

    def holds(self, x: float, y: float) -> bool:
        return any(cell_at(x, y) in owners for owners in self._inland_and_shore())

    def walk(self, is_open: Callable[["Region"], bool]) -> Iterator["Region"]:
        """Itself, and the parts of every open region in it, parents first."""
        yield self
        if is_open(self):
            for part in self.parts:
                yield from part.walk(is_open)

    def _inland_and_shore(self) -> tuple[Owners, Owners]:
        return self._cells


class Continent(Region):
    """A top group's region. It is made of whole blocks, until its parts are asked for."""

    def __init__(self, top: str, blocks: Set[Square], cards_in: Callable[[Square], Owners]) -> None:
        """`cards_in` gives which of a block's _CELLS hold a card of this top group."""
        self.path, self.blocks, self._cards_in = (top,), blocks, cards_in

    @cached_property
    def side(self) -> float:
        return sqrt(len(self.blocks)) * BLOCK

    @cached_property
    def outline(self) -> str:
        return coast(self.blocks)

    @cached_property
    def box(self) -> Box:
        return _bounds(self.blocks, BLOCK, BLOCK)

    @cached_property
    def anchor(self) -> tuple[float, float]:
        return _middle(self.blocks, BLOCK, BLOCK)

    def holds(self, x: float, y: float) -> bool:
        return (int(x // BLOCK), int(y // BLOCK)) in self.blocks

    def _inland_and_shore(self) -> tuple[Owners, Owners]:
        return self._divided

    @cached_property
    def _divided(self) -> tuple[Owners, Owners]:
        """An empty cell goes to the nearest card of its block, or to the block beside it."""
        inland: Owners = {}
        settled = set()
        for block in self.blocks:
            if cards := self._cards_in(block):
                settled.add(block)
                owners = map(cards.__getitem__, _nearest(frozenset(cards)))
                inland.update(zip(_cells_of(block), owners, strict=False))
        inland |= _extended(inland, settled, self.blocks - settled)
        ring = {(x + across, y + down) for x, y in self.blocks for across, down in _AROUND}
        return inland, _extended(inland, self.blocks, ring - self.blocks)


def _cells_of(block: Square) -> Iterator[Square]:
    """In the order of _CELLS."""
    left, top = block[0] * COLUMNS, block[1] * ROWS
    return product(range(left, left + COLUMNS), range(top, top + ROWS))


@cache
def _nearest(taken: frozenset[Square]) -> list[Square]:
    """For each of _CELLS. A row's two stay together, since the layout gives each card a row."""
    return [
        min((abs(row - y), abs(column - x), (column, row)) for column, row in taken)[2]
        for x, y in _CELLS
    ]


def _extended(owners: Mapping[Square, Path], held: Set[Square], blocks: Iterable[Square]) -> Owners:
    extended: Owners = {}
    for column, row in blocks:
        across, down = next(s for s in _AROUND if (column + s[0], row + s[1]) in held)
        xs, ys = _beside(column, COLUMNS, across), _beside(row, ROWS, down)
        beside = map(owners.__getitem__, product(xs, ys))
        extended.update(zip(_cells_of((column, row)), beside, strict=False))
    return extended


def _beside(place: int, size: int, step: int) -> Iterable[int]:
    """Along one axis: for each cell of a block, the nearest of the block that is a step away."""
    first = place * size
    return [first + size if step > 0 else first - 1] * size if step else range(first, first + size)


def _bounds(squares: Set[Square], width: int, height: int) -> Box:
    xs, ys = {x for x, _ in squares}, {y for _, y in squares}
    corners = min(xs) * width, min(ys) * height, (max(xs) + 1) * width, (max(ys) + 1) * height
    return Box.between(*corners).grown(SHORE)


def _middle(squares: Set[Square], width: int, height: int) -> tuple[float, float]:
    """The middle, or the nearest place inside when the middle is not."""
    xs, ys = zip(*squares, strict=True)
    x, y = sum(xs) / len(xs), sum(ys) / len(ys)
    if (round(x), round(y)) not in squares:
        x, y = min(
            squares, key=lambda s: (((s[0] - x) * width) ** 2 + ((s[1] - y) * height) ** 2, s)
        )
    return (x + 0.5) * width, (y + 0.5) * height
