"""Filing items: in the groups that fit them, or in new ones. New groups have no name yet."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from shoal.engine.groups.classify import GroupClassifier, filed_items, labelled_rows
from shoal.engine.groups.new_groups import NewGroups
from shoal.engine.library_index import LibraryIndex
from shoal.groups.newcomers import Examples, founders
from shoal.groups.subgroups import LARGEST_UNDIVIDED
from shoal.model.groups import TOP, UNSORTED, Filing
from shoal.model.library import Changes, Library
from shoal.model.tree import Tree
from shoal.numerics.arrays import Ints


def file_items(
    library_index: LibraryIndex, library: Library, earlier: Library | None = None
) -> Changes:
    """A filing for every item without one. `earlier` is the library as Re-cluster found it."""
    loose = library.items.keys() - library.filings.keys()
    if not loose:
        return Changes()
    changes, rows = _set_blanks_aside(library_index, loose)
    if not len(rows):
        return changes
    former = _former_groups(loose, library, earlier) if earlier and library.groups else {}
    examples = filed_items(library) | former
    founding = NewGroups(library_index, library, rows)
    topics = founding.topics()
    if not examples:
        changes.update(founding.groups(topics, TOP))
        return changes

    founds = founders(library_index.topical, rows, topics, _known(library_index, library, examples))
    if founds.any():
        changes.update(founding.groups(topics, TOP, founds))
        library = library.copy()
        library.apply(changes)
        examples |= filed_items(library)
    joining = GroupClassifier(library_index, library_index.topical, examples)
    joined = joining.filings(rows[~founds], Tree(library))
    changes.filings.update(joined)
    changes.update(_subgroups_for_crowds(library_index, library, joined))
    return changes


def file_into(
    library_index: LibraryIndex, library: Library, item_ids: Iterable[str], groups: Iterable[str]
) -> Changes:
    """File these items in the given groups, going by the other items in them. It makes no group."""
    loose, candidates = set(item_ids), set(groups)
    filed = filed_items(library).items()
    examples = {key: group for key, group in filed if group in candidates and key not in loose}
    if not examples:
        return Changes(filings=dict.fromkeys(loose, Filing(UNSORTED)))
    changes, rows = _set_blanks_aside(library_index, loose)
    # The examples' folders are what is to be learnt, so they are no evidence here.
    joining = GroupClassifier(library_index, library_index.vectors, examples)
    changes.filings.update(joining.filings(rows, Tree(library)))
    return changes


def group_under(
    library_index: LibraryIndex, library: Library, item_ids: Iterable[str], parent: str
) -> Changes:
    """File these items in new groups inside the parent: at least two, given two items."""
    rows = library_index.rows_of(sorted(item_ids))
    if not len(rows):
        return Changes()
    founding = NewGroups(library_index, library, rows)
    return founding.groups(founding.at_least_two_topics(), parent)


def _set_blanks_aside(library_index: LibraryIndex, item_ids: set[str]) -> tuple[Changes, Ints]:
    """Unsorted for the items with too little to go on, and the rows of the others."""
    rows = np.sort(library_index.rows_of(list(item_ids)))
    is_blank = library_index.is_blank[rows]
    blanks = [library_index.ids[row] for row in rows[is_blank].tolist()]
    return Changes(filings=dict.fromkeys(blanks, Filing(UNSORTED))), rows[~is_blank]


def _former_groups(loose: set[str], library: Library, earlier: Library) -> dict[str, str]:
    """For each lifted item, the innermost of its groups that still stands."""
    standing = {
        group: next((step for step in reversed(path) if step in library.groups), UNSORTED)
        for group, path in Tree(earlier).paths.items()
    }
    lifted = loose & earlier.filings.keys()
    former = ((item_id, standing[earlier.filings[item_id].group]) for item_id in lifted)
    return {item_id: group for item_id, group in former if group != UNSORTED}


def _known(library_index: LibraryIndex, library: Library, examples: dict[str, str]) -> Examples:
    persons = {filing.group for filing in library.filings.values() if filing.by_person}
    persons.update(group.id for group in library.groups.values() if group.by_person)
    groups, rows, labels = labelled_rows(library_index, examples)
    is_filed = np.array([library_index.ids[row] in library.filings for row in rows.tolist()])
    return Examples(rows, labels, is_filed, np.array([group in persons for group in groups]))


def _subgroups_for_crowds(
    library_index: LibraryIndex, library: Library, joined: dict[str, Filing]
) -> Changes:
    """Where many items join one group together, they get subgroups inside it."""
    arrivals = defaultdict(list)
    for item_id in sorted(joined):
        arrivals[joined[item_id].group].append(item_id)
    changes = Changes()
    for group, item_ids in arrivals.items():
        if len(item_ids) > LARGEST_UNDIVIDED:
            rows = library_index.rows_of(item_ids)
            changes.update(NewGroups(library_index, library, rows).subgroups(group))
    return changes
