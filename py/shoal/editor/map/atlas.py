"""Which top group holds each block of the Map."""

from collections import defaultdict
from functools import partial

from shoal.editor.map.outline import Square
from shoal.editor.map.regions import COLUMNS, ROWS, Continent, Owners, Path, Region, cell_at
from shoal.editor.store import Diff, Store
from shoal.model.card_index import BLOCK, CardIndex
from shoal.model.groups import UNSORTED

STEP = 5000  # cards that are worked through in one go, so that the page stays responsive


class Atlas:
    """Follows the store, and works out again only what a change touched."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._index = CardIndex()
        self._moved: set[str] = set(store.library.cards)
        self._stale: set[Square] = set()
        self._tops: dict[Square, str] = {}  # of the blocks that hold a card
        self._ground: dict[Square, str] = {}  # those, and the gaps between them
        self._continents: dict[str, Continent] = {}
        self._undrawn: list[Continent] = []
        store.changed.listen(self._note)

    @property
    def index(self) -> CardIndex:
        self._reindex(len(self._moved))
        return self._index

    @property
    def continents(self) -> dict[str, Continent]:
        """By top group, the largest first. One that no change touched stays the same object."""
        self._survey()
        return self._continents

    def catch_up(self) -> bool:
        """One step of the work that a large change leaves. True if little or none was left."""
        if len(self._moved) > STEP:
            self._reindex(STEP)
        elif len(self._stale) > STEP // ROWS:
            self._survey()
            self._undrawn = list(self._continents.values())
        elif self._undrawn:
            self._outline_some()
        else:
            return True
        return False

    def regions_along(self, path: Path) -> list[Region]:
        """From the top down, as far as the groups hold any ground."""
        regions: list[Region] = []
        for group in path:
            inside = regions[-1].parts if regions else self.continents.values()
            if not (found := [region for region in inside if region.group == group]):
                break
            regions += found
        return regions

    def path_of(self, group: str) -> Path:
        return self._store.tree.paths.get(group) or (UNSORTED,)

    def path_at(self, x: float, y: float) -> Path:
        self._survey()
        top = self._ground.get((int(x // BLOCK), int(y // BLOCK)))
        return () if top is None else self._continents[top].inland[cell_at(x, y)]

    def _note(self, diff: Diff) -> None:
        self._moved.update(diff.after.cards, diff.after.filings)
        for group_id, group in diff.after.groups.items():
            old = diff.before.groups[group_id]
            if old and group and old.parent != group.parent:
                self._moved.update(self._store.tree.members(group_id))

    def _reindex(self, count: int) -> None:
        cards, keys = self._store.library.cards, [self._moved.pop() for _ in range(count)]
        self._stale |= self._index.update({key: cards.get(key) for key in keys})

    def _outline_some(self) -> None:
        """Outlines are kept once they have been asked for."""
        cards = 0
        while self._undrawn and cards < STEP / 2:
            continent = self._undrawn.pop()
            for region in (continent, *continent.parts):
                _ = region.outline
            cards += len(continent.blocks) * ROWS

    def _survey(self) -> None:
        blocks, tree = self.index.blocks, self._store.tree
        if not self._stale:
            return
        for block in self._stale:
            if tops := [self.path_of(tree.group_of(key))[0] for key in blocks[block]]:
                self._tops[block] = max(sorted(set(tops)), key=tops.count)
            else:
                self._tops.pop(block, None)
        self._ground = _gaps(self._tops) | self._tops
        held: defaultdict[str, set[Square]] = defaultdict(set)
        for block, top in self._ground.items():
            held[top].add(block)
        known, self._continents = self._continents, {}
        for top in sorted(held, key=lambda top: (-len(held[top]), top)):
            continent = known.get(top)
            if not continent or continent.blocks != held[top] or held[top] & self._stale:
                continent = Continent(top, held[top], partial(self._cards_in, top))
            self._continents[top] = continent
        self._stale.clear()

    def _cards_in(self, top: str, block: Square) -> Owners:
        """A card that reaches in from another block counts in the cell nearest to its middle."""
        tree, left, upper, owners = self._store.tree, block[0] * COLUMNS, block[1] * ROWS, {}
        for key in sorted(self._index.blocks.get(block, ())):
            card, path = self._index.cards[key], self.path_of(tree.group_of(key))
            if path[0] == top:
                x, y = cell_at(card.x + card.width / 2, card.y + card.height / 2)
                cell = min(max(x, left), left + COLUMNS - 1), min(max(y, upper), upper + ROWS - 1)
                owners[cell] = path
        return owners


def _gaps(tops: dict[Square, str]) -> dict[Square, str]:
    """Empty blocks that lie between two blocks of one top group."""
    gaps = {}
    for (x, y), top in sorted(tops.items()):
        for gap, beyond in (((x + 1, y), (x + 2, y)), ((x, y + 1), (x, y + 2))):
            if gap not in tops and tops.get(beyond) == top:
                gaps[gap] = top
    return gaps
