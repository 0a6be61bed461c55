"""Help with corrections: where items might go, and which should follow those just moved."""

from collections.abc import Sequence, Set

import numpy as np

from shoal.engine.groups.classify import GroupClassifier, Guess, filed_items
from shoal.engine.library_index import LibraryIndex
from shoal.model.library import Library
from shoal.numerics.arrays import dots, numbered
from shoal.numerics.kmeans import sums_by_label
from shoal.tree.groups import Tree

MOST_FOLLOWERS = 30
LEAST_LIKENESS = 0.3  # a follower's mean cosine to the moved items


def likeliest(
    library_index: LibraryIndex,
    library: Library,
    item_ids: Sequence[str],
    without: Set[str] = frozenset(),
    count: int = 3,
) -> dict[str, list[Guess]]:
    """For each item, the groups that fit it best and how well, but for those in `without`."""
    asked, filed = set(item_ids), _filed_outside(library, without)
    examples = {item_id: group for item_id, group in filed.items() if item_id not in asked} or filed
    return GroupClassifier(library_index, library, examples).likeliest(item_ids, count)


def classifier_without(
    library_index: LibraryIndex, library: Library, groups: Set[str]
) -> GroupClassifier:
    """These groups neither lose nor gain any item."""
    return GroupClassifier(library_index, library, _filed_outside(library, groups))


def _filed_outside(library: Library, groups: Set[str]) -> dict[str, str]:
    return {key: group for key, group in filed_items(library).items() if group not in groups}


def followers(
    library_index: LibraryIndex, library: Library, moved: Sequence[str], group: str
) -> list[str]:
    """Items outside the group that are more like the moved ones than like their own group's.

    The likest come first. What the person has filed stays out of it.
    """
    if not moved:
        return []
    vectors, ids = library_index.vectors, library_index.ids
    moved_rows = library_index.rows_of(sorted(moved))
    likeness = dots(vectors[moved_rows].mean(axis=0)[None], vectors)[0]
    filings = [library.filings[item_id] for item_id in ids]
    labels = numbered(filing.group for filing in filings)
    rows = np.flatnonzero((likeness >= LEAST_LIKENESS) & ~library_index.is_blank)
    others = sums_by_label(vectors, labels)[labels[rows]] - vectors[rows]
    at_home = np.einsum("ij,ij->i", vectors[rows], others) / np.bincount(labels)[labels[rows]]
    rows = rows[likeness[rows] > at_home]
    inside, settled = {group, *Tree(library).below(group)}, set(moved)
    return [
        ids[row]
        for row in rows[np.argsort(-likeness[rows], kind="stable")].tolist()
        if not (filings[row].by_person or filings[row].group in inside or ids[row] in settled)
    ][:MOST_FOLLOWERS]
