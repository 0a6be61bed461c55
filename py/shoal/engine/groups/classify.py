"""Which of the existing groups items belong in, going by the items that are there."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from shoal.engine.groups.filing import Filing
from shoal.engine.library_index import LibraryIndex
from shoal.groups.classifier import BLOCK, END, MOST_PAIRS, VOTERS, Votes, nearest_examples
from shoal.groups.neighbourhood import Neighbourhood
from shoal.language.folder_names import heap_name
from shoal.model.folders import TOOLBAR, UNSORTED, Folder
from shoal.model.library import Library
from shoal.numerics.arrays import Ints
from shoal.numerics.neighbours import Neighbours
from shoal.tree.groups import Tree

SURE = 0.64  # the support below which a filing is doubtful
FITTING = 0.1  # and below which the item stays unsorted
OWN_GROUP = 15  # how many times the support for its own group counts against calling it a stray
STRAY = 0.35  # the support, less that, from which an item may be a stray
FEWEST_VOTERS = 4  # among an item's neighbours; with fewer, the examples are searched
NEARLY_ALL = 0.9  # a group that holds this share of the examples tells nothing of one


class Guess(NamedTuple):
    group: str
    support: float  # a vote for a group nearby counts in part
    votes: float  # the share for the group itself


def filed_items(library: Library) -> dict[str, str]:
    """The group of each item that is in one."""
    filings = library.filings.items()
    return {item_id: filing.group for item_id, filing in filings if filing.group != UNSORTED}


def has_topic(group: Folder) -> bool:
    """Nothing is filed in the toolbar, or in a heap such as "Misc"."""
    return not (group.id == TOOLBAR or (group.by_person and heap_name(group.name)))


class GroupClassifier:
    """Learns from examples, which give a group for each of some items.

    An item's own example, folders and tags have no say in where it belongs.
    """

    def __init__(
        self, library_index: LibraryIndex, library: Library, examples: Mapping[str, str]
    ) -> None:
        self._library_index = library_index
        paths = Tree(library).paths
        topical = {group for group in set(examples.values()) if has_topic(library.groups[group])}
        examples = {item_id: group for item_id, group in examples.items() if group in topical}
        self._groups = sorted({step for group in topical for step in paths[group]})
        numbers = {group: number for number, group in enumerate(self._groups)}
        self._labels = np.full(len(library_index.ids), END)  # for each row
        self._labels[library_index.rows_of(list(examples))] = [*map(numbers.get, examples.values())]
        self._examples = np.flatnonzero(self._labels != END)
        groups = [library.groups[group] for group in self._groups]
        self._names = library_index.embed_names([group.name for group in groups])
        self._paths = _telling_paths(
            [[numbers[step] for step in paths[group]] for group in self._groups],
            np.bincount(self._labels[self._examples], minlength=len(groups)).tolist(),
            [group.is_area for group in groups],
        )

    def filings(self, item_ids: Sequence[str]) -> dict[str, Filing]:
        choices = [(Filing(group), Filing(group, "doubtful")) for group in self._groups]
        filings = dict.fromkeys(item_ids, Filing(UNSORTED))
        for ids, votes in self._votes(item_ids):
            winners = votes.winners(self._paths)
            supports = votes.support(winners, self._paths)
            for key, winner, support in zip(ids, winners.tolist(), supports.tolist(), strict=True):
                if support >= FITTING:
                    filings[key] = choices[winner][support < SURE]
        return filings

    def likeliest(self, item_ids: Sequence[str], count: int) -> dict[str, list[Guess]]:
        """Each item's best groups, first the one that it would be filed in."""
        found: dict[str, list[Guess]] = {item_id: [] for item_id in item_ids}
        for ids, votes in self._votes(item_ids):
            shares, rows = votes.totals(), np.arange(len(ids))
            ranks = shares + (votes.groups == votes.winners(self._paths)[:, None])
            for _ in range(count):
                columns = ranks.argmax(axis=1)
                best, is_left = votes.groups[rows, columns], ranks[rows, columns] > 0
                figures = best, votes.support(best, self._paths) * is_left, shares[rows, columns]
                for key, group, support, share in zip(
                    ids, *(f.tolist() for f in figures), strict=True
                ):
                    if support > 0:
                        found[key].append(Guess(self._groups[group], support, share))
                ranks[votes.groups == best[:, None]] = 0
        return found

    def strays(self, item_ids: Sequence[str]) -> dict[str, float]:
        """Those of the items that are examples, and how surely their like are on another branch."""
        found, rows = dict[str, float](), self._library_index.rows
        for ids, votes in self._votes([key for key in item_ids if self._labels[rows[key]] != END]):
            own = votes.support(self._labels[self._library_index.rows_of(ids)], self._paths)
            sureness = votes.support(votes.winners(self._paths), self._paths) - OWN_GROUP * own
            found |= {k: x for k, x in zip(ids, sureness.tolist(), strict=True) if x >= STRAY}
        return found

    def _votes(self, item_ids: Sequence[str]) -> Iterator[tuple[Sequence[str], Votes]]:
        if not item_ids or not self._groups:
            return
        rows = self._library_index.rows_of(item_ids)
        voters = self._voters(rows)
        for start in range(0, len(rows), BLOCK):
            block = slice(start, start + BLOCK)
            vectors, groups = (
                self._library_index.vectors[rows[block]],
                self._labels[voters.rows[block]],
            )
            yield item_ids[block], Votes.cast(vectors, voters.cosines[block], groups, self._names)

    def _voters(self, rows: Ints) -> Neighbours:
        """For many rows, the examples among the neighbours that they have in the whole library."""
        index, examples = self._library_index, self._examples
        if len(rows) * len(examples) <= MOST_PAIRS:
            return nearest_examples(index.similarity, rows, examples)
        neighbours = neighbourhood_without_folders(index).neighbours
        near, similarities = neighbours.rows[rows, :VOTERS], neighbours.cosines[rows, :VOTERS]
        is_example = self._labels[near] != END
        voters = Neighbours(np.where(is_example, near, examples[0]), similarities * is_example)
        if len(lonely := np.flatnonzero(is_example.sum(axis=1) < FEWEST_VOTERS)):
            found = nearest_examples(index.similarity, rows[lonely], examples)
            voters.rows[lonely], voters.cosines[lonely] = found.rows, found.cosines
        return voters


def neighbourhood_without_folders(library_index: LibraryIndex) -> Neighbourhood:
    """Otherwise a link in the wrong folder would look at home there."""
    if library_index.topical is library_index.vectors:
        return library_index.neighbourhood
    return library_index.cache(Neighbourhood, library_index.similarity)


def _telling_paths(paths: list[list[int]], counts: list[int], is_area: list[bool]) -> Ints:
    """Without areas and what holds nearly all, which any vote would agree on."""
    held = [0] * len(paths)
    for path, count in zip(paths, counts, strict=True):
        for step in path:
            held[step] += count
    most = NEARLY_ALL * sum(counts)
    lines = np.full((len(paths), max(map(len, paths), default=0)), END)
    for line, (*above, group) in zip(lines, paths, strict=True):
        steps = [*(step for step in above if not is_area[step] and held[step] < most), group]
        line[: len(steps)] = steps
    return lines
