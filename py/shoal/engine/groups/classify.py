"""Which of the existing groups items belong in, going by the items that are there."""

from collections.abc import Iterator, Mapping

import numpy as np

from shoal.engine.library_index import LibraryIndex
from shoal.groups.classifier import Classifier
from shoal.model.groups import UNSORTED, Filing
from shoal.model.library import Library
from shoal.model.tree import Tree
from shoal.numerics.arrays import Floats, Ints
from shoal.numerics.kmeans import sums_by_label

SURE = 0.5  # the chance of its top group below which a filing is doubtful
BLOCK = 500  # rows judged at a time, which bounds the memory


def filed_items(library: Library) -> dict[str, str]:
    """The group of each item that is in one."""
    filings = library.filings.items()
    return {item_id: filing.group for item_id, filing in filings if filing.group != UNSORTED}


def labelled_rows(
    library_index: LibraryIndex, examples: Mapping[str, str]
) -> tuple[list[str], Ints, Ints]:
    """The examples' groups, their rows, and each row's place among those groups."""
    groups, item_ids = sorted(set(examples.values())), sorted(examples)
    numbers = {group: number for number, group in enumerate(groups)}
    labels = np.array([numbers[examples[item_id]] for item_id in item_ids])
    return groups, library_index.rows_of(item_ids), labels


class GroupClassifier:
    """Learns from examples, which give a group for each of some items. There must be one."""

    def __init__(
        self, library_index: LibraryIndex, vectors: Floats, examples: Mapping[str, str]
    ) -> None:
        self._library_index = library_index
        self.groups, rows, labels = labelled_rows(library_index, examples)
        self._classifier = Classifier(vectors, library_index.words, rows, labels)

    def chances(self, rows: Ints) -> Iterator[tuple[list[str], Floats]]:
        """Block by block: the items' ids, and their chances in each of `groups`."""
        for start in range(0, len(rows), BLOCK):
            block = rows[start : start + BLOCK]
            ids = [self._library_index.ids[row] for row in block.tolist()]
            yield ids, self._classifier.chances(block)

    def filings(self, rows: Ints, tree: Tree) -> dict[str, Filing]:
        """The likeliest group inside the likeliest top group."""
        tops = np.unique([tree.paths[group][0] for group in self.groups], return_inverse=True)[1]
        filings = {}
        for ids, chances in self.chances(rows):
            by_top = sums_by_label(chances.T, tops).T
            best = (chances * (tops == by_top.argmax(axis=1)[:, None])).argmax(axis=1).tolist()
            doubts = (by_top.max(axis=1) < SURE).tolist()
            for item_id, label, doubtful in zip(ids, best, doubts, strict=True):
                filings[item_id] = Filing(self.groups[label], doubtful=doubtful)
        return filings
