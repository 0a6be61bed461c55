"""Filing items: with the person's own like them, or else under the names that are true of them."""

from collections.abc import Mapping, Set
from math import log

import numpy as np

from shoal.engine.groups.classify import GroupClassifier, filed_items
from shoal.engine.groups.filing import Filing, filed, undisturbed
from shoal.engine.groups.namers import evidence_in
from shoal.engine.groups.new_groups import filings_of, grow_groups
from shoal.engine.groups.standing import StandingGroups
from shoal.engine.groups.typed_names import drawn_by_name, empty_groups
from shoal.engine.library_index import LibraryIndex
from shoal.engine.session import Session
from shoal.groups.names.arrangement import place_later
from shoal.groups.names.paths import NONE
from shoal.groups.names.truth import Truth
from shoal.model.folders import UNSORTED
from shoal.model.library import Changes, Library
from shoal.numerics.arrays import numbered
from shoal.tree.groups import Tree

GROWTH_STEP = 1.03  # new groups are sought each time that the library has grown by this factor
AMONG_THEM = 0.1  # the share of an item's neighbours that a person's folder needs, to claim it


async def file_items(session: Session, library_index: LibraryIndex, library: Library) -> Changes:
    """A filing for every item without one.

    When the library has grown enough, the unsorted and doubtful items are filed again with them.
    """
    loose = library.items.keys() - library.filings.keys()
    open_ids = loose - _blanks(library_index, loose)
    if not open_ids:
        return filed(library, dict.fromkeys(loose, Filing(UNSORTED)))
    examples, calm, draft = filed_items(library), undisturbed(library, loose), library.copy()
    has_grown = not examples or _has_grown(len(library.filings), len(library.items))
    if has_grown:
        open_ids |= (waiting := _waiting(library_index, library) - calm)
        examples = {key: group for key, group in examples.items() if key not in waiting}

    def settle(filings: Mapping[str, Filing]) -> None:
        draft.apply(filed(draft, filings))
        open_ids.difference_update(filings)
        examples.update((key, filing.group) for key, filing in filings.items())

    empty = empty_groups(library, examples)
    voted = _voted(library_index, library, open_ids, examples)
    drawn = await drawn_by_name(session, library_index, library, empty, open_ids)
    settle(drawn | {key: filing for key, filing in voted.items() if filing.placed != "doubtful"})
    if has_grown:
        folders, named = await grow_groups(session, library_index, draft, open_ids, examples, calm)
        draft.apply(folders)
    else:
        named = await _under_true_names(session, library_index, draft, open_ids, examples)
    # What is in a browser's folder tells more of it than its name does.
    guesses = {
        k: Filing(f.group, "doubtful")
        for k, f in named.items()
        if draft.groups[f.group].is_imported
    }
    settle({key: filing for key, filing in named.items() if key not in guesses})
    settle(guesses | _voted(library_index, draft, open_ids, examples))
    settle(dict.fromkeys(open_ids | (loose - draft.filings.keys()), Filing(UNSORTED)))
    if has_grown:
        clear_up(draft, library)
    return draft.changes_from(library)


async def _under_true_names(
    session: Session,
    library_index: LibraryIndex,
    library: Library,
    item_ids: Set[str],
    examples: Mapping[str, str],
) -> dict[str, Filing]:
    """In the groups that there are."""
    if not item_ids:
        return {}
    ids, evidence = sorted(item_ids), await evidence_in(session, library_index)
    rows, groups = library_index.rows_of(ids), StandingGroups(evidence.glossary, library)
    company = library_index.neighbourhood.company(rows)
    truth = Truth(evidence, rows, company, np.arange(len(rows)))
    found = place_later(truth, groups.standing, groups.homes(library_index.ids, examples), company)
    return filings_of(found, ids, dict(enumerate(groups.ids)), np.flatnonzero(found.groups != NONE))


def _voted(
    library_index: LibraryIndex,
    library: Library,
    item_ids: Set[str],
    examples: Mapping[str, str],
) -> dict[str, Filing]:
    """The filings in the person's groups that their items vote for.

    A vote is only among what is filed, so a lone folder would win it for the whole library. The
    item must also have some of its nearest neighbours on that branch.
    """
    persons = {group.id for group in library.groups.values() if group.by_person}
    if not item_ids or persons.isdisjoint(examples.values()):
        return {}
    filings = GroupClassifier(library_index, library, examples).filings(sorted(item_ids))
    if not (won := [key for key, filing in filings.items() if filing.group in persons]):
        return {}
    tops = {
        group: next((step for step in path if step in persons), UNSORTED)
        for group, path in Tree(library).paths.items()
    }
    homes = (examples.get(key, UNSORTED) for key in library_index.ids)
    branches = numbered(tops[group] for group in (*(filings[key].group for key in won), *homes))
    company = library_index.neighbourhood.company(library_index.rows_of(won))
    is_there = branches[len(won) + company.indices] == branches[company.rows]
    shares = np.bincount(company.rows, company.data * is_there, len(won)).tolist()
    return {key: filings[key] for key, x in zip(won, shares, strict=True) if x > AMONG_THEM}


def _blanks(library_index: LibraryIndex, item_ids: set[str]) -> set[str]:
    """The items with too little to go on."""
    rows = library_index.rows_of(list(item_ids))
    return {library_index.ids[row] for row in rows[library_index.is_blank[rows]].tolist()}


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


def clear_up(draft: Library, before: Library) -> None:
    """Lift the cards of the items that have left their group, and drop the groups they emptied."""
    tree, left = Tree(draft), set[str]()
    for key, old in before.filings.items():
        new = draft.filings[key].group
        if new != old.group and old.group not in tree.paths[new]:
            left.update(tree.paths.get(old.group, ()))
            if key in draft.cards and not draft.cards[key].latched:
                del draft.cards[key]
    emptied = [[group, *tree.below(group)] for group in left if not tree.size(group)]
    used = {entry.parent for entry in draft.entries.values()} if emptied else set()
    used.update(group.id for group in draft.groups.values() if group.by_person)
    unwanted = (key for groups in emptied if used.isdisjoint(groups) for key in groups)
    draft.apply(Changes(folders=dict.fromkeys(unwanted)))
