"""Which top group holds each block of the Map."""

from collections import defaultdict
from functools import cache, partial
from itertools import chain

from shoal.boards.card_index import BLOCK, CardIndex
from shoal.editor.map.outline import Square
from shoal.editor.map.regions import COLUMNS, ROWS, Continent, Owners, Path, Region, cell_at
from shoal.editor.store import Diff, Store
from shoal.model.cards import CELL_HEIGHT, CELL_WIDTH
from shoal.model.folders import UNSORTED, Entry

STEP = 5000  # cards that are worked through in one go, so that the page stays responsive
UNFILED = Entry("")


class Atlas:
    """Follows the store, and works out again only what a change touched."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._index = CardIndex()
        self._moved: dict[str, object] = dict.fromkeys(store.library.cards)
        self._stale: set[Square] = set()
        self._tops: dict[Square, str] = {}  # of the blocks that hold a card
        self._ground: dict[Square, str] = {}  # those, and the gaps between them
        self._continents: dict[str, Continent] = {}
        self._judged: set[Square] = set()  # stale blocks whose top group is known again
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
            self._reindex(len(self._moved))
            self._judge(min(len(self._stale), STEP // 2))
        elif len(self._judged) > STEP // ROWS:
            self._survey()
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
        self._moved |= diff.after.cards
        entries = chain(diff.before.entries.values(), diff.after.entries.values())
        self._moved |= {entry.item: None for entry in entries if entry and entry.item}
        for group_id, group in diff.after.folders.items():
            old = diff.before.folders[group_id]
            if old and group and old.above != group.above:
                self._moved |= dict.fromkeys(self._store.tree.members(group_id))

    def _reindex(self, count: int) -> None:
        cards, keys = self._store.library.cards, [self._moved.popitem()[0] for _ in range(count)]
        self._stale |= self._index.update({key: cards.get(key) for key in keys})

    def _judge(self, count: int) -> None:
        """A block goes to the top group that has most of its cards."""
        blocks, top_of = self._index.blocks, cache(lambda group: self.path_of(group)[0])
        filings = self._store.library.filings
        for _ in range(count):
            self._judged.add(block := self._stale.pop())
            if not (tops := [top_of(filings.get(key, UNFILED).group) for key in blocks[block]]):
                self._tops.pop(block, None)
            elif tops.count(tops[0]) == len(tops):
                self._tops[block] = tops[0]
            else:
                self._tops[block] = max(sorted(tops), key=tops.count)

    def _survey(self) -> None:
        if not (self._moved or self._stale or self._judged):
            return
        self._reindex(len(self._moved))
        self._judge(len(self._stale))
        self._ground = _gaps(self._tops) | self._tops
        held: defaultdict[str, set[Square]] = defaultdict(set)
        for block, top in self._ground.items():
            held[top].add(block)
        known, self._continents = self._continents, {}
        for top in sorted(held, key=lambda top: (-len(held[top]), top)):
            continent = known.get(top)
            if not continent or continent.blocks != held[top] or held[top] & self._judged:
                continent = Continent(top, held[top], partial(self._cards_in, top))
            self._continents[top] = continent
        self._judged.clear()

    def _cards_in(self, top: str, block: Square) -> Owners:
        """By the cells of the block, from its corner.

        A card that reaches in from another block counts in the cell nearest to its middle.
        """
        paths, filings = self._store.tree.paths, self._store.library.filings
        cards, owners = self._index.cards, {}
        left, upper = block[0] * COLUMNS, block[1] * ROWS
        for key in sorted(self._index.blocks.get(block, ())):
            card, path = cards[key], paths.get(filings.get(key, UNFILED).group) or (UNSORTED,)
            if path[0] == top:
                x = (card.x + card.width // 2) // CELL_WIDTH - left
                y = (card.y + card.height // 2) // CELL_HEIGHT - upper
                if not (0 <= x < COLUMNS and 0 <= y < ROWS):
                    x, y = min(max(x, 0), COLUMNS - 1), min(max(y, 0), ROWS - 1)
                owners[x, y] = path
        return owners


def _gaps(tops: dict[Square, str]) -> dict[Square, str]:
    """Empty blocks that lie between two blocks of one top group."""
    return {
        (x + across, y + down): top
        for across, down in ((1, 0), (0, 1))
        for (x, y), top in tops.items()
        if (x + across, y + down) not in tops and tops.get((x + 2 * across, y + 2 * down)) == top
    }
