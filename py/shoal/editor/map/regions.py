"""Which group holds each part of the Map."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from math import sqrt

from shoal.editor.map.outline import outline
from shoal.editor.store import Diff, Store
from shoal.model.card_index import BLOCK, Block, CardIndex
from shoal.model.geometry import Box
from shoal.model.groups import UNSORTED

Path = tuple[str, ...]  # group ids from the top down; (UNSORTED,) for the unsorted items


@dataclass(frozen=True)
class Region:
    path: Path
    blocks: frozenset[Block]

    @property
    def group(self) -> str:
        return self.path[-1]

    @property
    def side(self) -> float:
        return sqrt(len(self.blocks)) * BLOCK

    @cached_property
    def outline(self) -> str:
        return outline(self.blocks)

    @cached_property
    def box(self) -> Box:
        xs, ys = zip(*self.blocks, strict=True)
        corners = (min(xs), min(ys), max(xs) + 1, max(ys) + 1)
        return Box.between(*(corner * BLOCK for corner in corners))

    @cached_property
    def anchor(self) -> tuple[float, float]:
        """The middle, or the nearest place inside when the middle is not."""
        xs, ys = zip(*self.blocks, strict=True)
        x, y = sum(xs) / len(xs), sum(ys) / len(ys)
        if (round(x), round(y)) not in self.blocks:
            x, y = min(self.blocks, key=lambda b: ((b[0] - x) ** 2 + (b[1] - y) ** 2, b))
        return (x + 0.5) * BLOCK, (y + 0.5) * BLOCK


class Atlas:
    """Follows the store, and works out again only what a change touched."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._index = CardIndex()
        self._moved: set[str] = set()
        self._stale: set[Block] = set()
        self._owners: dict[Block, Path] = {}  # of the blocks that hold a card
        self._ground: dict[Block, Path] = {}  # those, and the gaps between them
        self._regions: dict[str, Region] = {}
        store.changed.listen(self._note)

    @property
    def index(self) -> CardIndex:
        if self._moved:
            cards = self._store.library.cards
            self._stale |= self._index.update({key: cards.get(key) for key in self._moved})
            self._moved.clear()
        return self._index

    @property
    def regions(self) -> dict[str, Region]:
        """By group, parents first. A new dict whenever anything on the Map has changed."""
        self._survey()
        return self._regions

    def path_at(self, x: float, y: float) -> Path:
        self._survey()
        return self._ground.get((int(x // BLOCK), int(y // BLOCK)), ())

    def _note(self, diff: Diff) -> None:
        self._moved.update(diff.after.cards, diff.after.filings)
        for group_id, group in diff.after.groups.items():
            old = diff.before.groups[group_id]
            if old and group and old.parent != group.parent:
                self._moved.update(self._store.tree.members(group_id))

    def _survey(self) -> None:
        blocks = self.index.blocks
        if not self._stale:
            return
        for block in self._stale:
            if blocks[block]:
                self._owners[block] = self._majority(blocks[block])
            else:
                self._owners.pop(block, None)
        self._stale.clear()
        self._ground = _gaps(self._owners) | self._owners
        by_path: defaultdict[Path, list[Block]] = defaultdict(list)
        for block, path in self._ground.items():
            by_path[path].append(block)
        held: defaultdict[Path, set[Block]] = defaultdict(set)
        for path, owned in by_path.items():
            for depth in range(len(path)):
                held[path[: depth + 1]].update(owned)
        fresh = (Region(path, frozenset(held[path])) for path in sorted(held))
        # An unchanged region is kept, and with it its outline.
        known = {region: region for region in self._regions.values()}
        self._regions = {region.group: known.get(region, region) for region in fresh}

    def _majority(self, item_ids: Collection[str]) -> Path:
        tree = self._store.tree
        groups = list(map(tree.group_of, item_ids))
        kinds = set(groups)
        group = groups[0] if len(kinds) == 1 else max(sorted(kinds), key=groups.count)
        return tree.paths[group] or (UNSORTED,)


def _gaps(owners: dict[Block, Path]) -> dict[Block, Path]:
    """Empty blocks that lie between two blocks of one top group."""
    gaps = {}
    for (x, y), path in sorted(owners.items()):
        for gap, beyond in (((x + 1, y), (x + 2, y)), ((x, y + 1), (x, y + 2))):
            if gap not in owners and owners.get(beyond, ())[:1] == path[:1]:
                gaps[gap] = path
    return gaps
