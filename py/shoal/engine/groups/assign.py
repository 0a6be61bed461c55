"""Filing items: in the groups that fit them, or in new ones. New groups have no name yet."""

from collections.abc import Iterable, Mapping, Set
from math import log

import numpy as np

from shoal.engine.groups.classify import GroupClassifier, filed_items
from shoal.engine.groups.filing import Filing, filed, undisturbed
from shoal.engine.groups.new_groups import groups_for, grow_groups
from shoal.engine.groups.typed_names import drawn_by_name, empty_groups
from shoal.engine.library_index import LibraryIndex
from shoal.groups.hierarchy import smallest_group
from shoal.model.folders import UNSORTED
from shoal.model.library import Changes, Library
from shoal.model.settings import GROUP_DETAIL
from shoal.numerics.arrays import numbered
from shoal.tree.groups import Tree

GROWTH_STEP = 1.03  # new groups are sought each time that the library has grown by this factor
FITTING = 0.45  # the share of its neighbours in its own topic, below which a filing is doubtful


def file_items(
    library_index: LibraryIndex, library: Library, earlier: Library | None = None
) -> Changes:
    """A filing for every item without one. `earlier` is the library as Re-cluster found it.

    When the library has grown enough, the unsorted and doubtful items are filed again with them.
    """
    loose = library.items.keys() - library.filings.keys()
    if not loose:
        return Changes()
    examples = filed_items(library)
    blanks = _blanks(library_index, loose)
    changes = filed(library, dict.fromkeys(blanks, Filing(UNSORTED)))
    if not (open_ids := loose - blanks):
        return changes
    (draft := library.copy()).apply(changes)
    if earlier and library.groups:
        examples |= _former_groups(open_ids, library, earlier)
    has_grown = not examples or _has_grown(len(library.filings), len(library.items))
    calm = undisturbed(library, loose)
    if has_grown:
        open_ids |= (waiting := _waiting(library_index, library) - calm)
        examples = {key: group for key, group in examples.items() if key not in waiting}
    draft.apply(filed(draft, claimed := _claimed(library_index, library, open_ids, examples)))
    open_ids -= claimed.keys()
    examples |= {key: filing.group for key, filing in claimed.items()}
    founded = (
        grow_groups(library_index, draft, open_ids, examples, calm) if has_grown else Changes()
    )
    draft.apply(founded)
    entered = {entry.item: entry.group for entry in founded.entries.values() if entry}
    if joining := open_ids - entered.keys():
        examples |= entered
        classifier = GroupClassifier(library_index, draft, examples)
        draft.apply(filed(draft, classifier.filings(sorted(joining))))
    if has_grown:
        misfits = (draft.filings[key] for key in _misfits(library_index, draft, joining) & open_ids)
        draft.apply(filed(draft, {e.item: Filing(e.group, "doubtful") for e in misfits if e.group}))
        clear_up(draft, library)
    return draft.changes_from(library)


def group_under(
    library_index: LibraryIndex, library: Library, item_ids: Iterable[str], parent: str
) -> Changes:
    """File these items in new groups inside the parent: at least two, given two items."""
    rows = library_index.rows_of(sorted(item_ids))
    if not len(rows):
        return Changes()
    hierarchy = library_index.neighbourhood.hierarchy_within(rows)
    topics = hierarchy.topics(GROUP_DETAIL.get(library))
    return groups_for(library_index, library, topics if topics[1:] else hierarchy.parts(), parent)


def _blanks(library_index: LibraryIndex, item_ids: set[str]) -> set[str]:
    """The items with too little to go on."""
    rows = library_index.rows_of(list(item_ids))
    return {library_index.ids[row] for row in rows[library_index.is_blank[rows]].tolist()}


def _former_groups(loose: set[str], library: Library, earlier: Library) -> dict[str, str]:
    """For each lifted item, the innermost of its groups that still stands."""
    standing = {
        group: next((step for step in reversed(path) if step in library.groups), UNSORTED)
        for group, path in Tree(earlier).paths.items()
    }
    lifted = loose & earlier.filings.keys()
    former = ((item_id, standing[earlier.filings[item_id].group]) for item_id in lifted)
    return {item_id: group for item_id, group in former if group != UNSORTED}


def _has_grown(before: int, after: int) -> bool:
    """Whether a step lies between the sizes, so that items added one by one reach it too."""
    return int(log(before + 1, GROWTH_STEP)) < int(log(after + 1, GROWTH_STEP))


def _waiting(library_index: LibraryIndex, library: Library) -> set[str]:
    """The items that are not settled, and that say something."""
    is_blank, rows = library_index.is_blank, library_index.rows
    return {
        key
        for key, filing in library.filings.items()
        if (filing.doubtful or filing.group == UNSORTED)
        and not (filing.by_person or is_blank[rows[key]])
    }


def _claimed(
    library_index: LibraryIndex, library: Library, item_ids: Set[str], examples: Mapping[str, str]
) -> dict[str, Filing]:
    """The person's groups choose first: by their items where that is sure, or else by name."""
    persons = {group.id for group in library.groups.values() if group.by_person}
    claimed = drawn_by_name(library_index, library, empty_groups(library, examples), item_ids)
    if not persons.isdisjoint(examples.values()):
        filings = GroupClassifier(library_index, library, examples).filings(sorted(item_ids))
        claimed |= {
            key: f for key, f in filings.items() if f.group in persons and f.placed != "doubtful"
        }
    return claimed


def _misfits(library_index: LibraryIndex, library: Library, unproven: Set[str]) -> set[str]:
    """The items whose neighbours are mostly in other topics, or are hardly like them.

    All of a topic's items count if too few of them fit to make a group.
    """
    ids, groups, tree = library_index.ids, library.groups, Tree(library)
    topics = {
        group: next((step for step in path if not groups[step].is_area), group)
        for group, path in tree.paths.items()
    }
    labels = numbered(topics[tree.group_of(key)] for key in ids)
    is_witness = ~library_index.is_blank
    is_witness[library_index.rows_of(list(unproven))] = False
    agreement = library_index.neighbourhood.agreement(labels, is_witness)
    fits = agreement >= FITTING
    fits &= np.bincount(labels, fits)[labels] >= smallest_group(len(ids))
    return {ids[row] for row in np.flatnonzero(~fits).tolist()}


def clear_up(draft: Library, before: Library) -> None:
    """Lift the cards of the items that have left their group, and drop the groups they emptied."""
    tree, left = Tree(draft), set[str]()
    for key, old in before.filings.items():
        new = draft.filings[key].group
        if new != old.group and old.group not in tree.paths[new]:
            left.update(tree.paths[old.group])
            if key in draft.cards and not draft.cards[key].latched:
                del draft.cards[key]
    emptied = [[group, *tree.below(group)] for group in left if not tree.size(group)]
    used = {entry.parent for entry in draft.entries.values()} if emptied else set()
    used.update(group.id for group in draft.groups.values() if group.by_person)
    unwanted = (key for groups in emptied if used.isdisjoint(groups) for key in groups)
    draft.apply(Changes(folders=dict.fromkeys(unwanted)))
