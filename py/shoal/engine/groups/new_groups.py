"""New groups, with their subgroups, for a library's items. They have no name yet."""

from collections.abc import Mapping, Sequence, Set
from itertools import count

import numpy as np
from msgspec.structs import replace

from shoal.engine.groups.filing import Filing, filed
from shoal.engine.library_index import LibraryIndex
from shoal.groups.growth import NONE, Growth, Standing, outgrown
from shoal.groups.hierarchy import Branch, most_groups, smallest_group
from shoal.model.folders import MAIN, TOP, Folder
from shoal.model.library import Changes, Library
from shoal.model.record import make_id
from shoal.model.settings import GROUP_DETAIL
from shoal.tree.groups import Tree


def grow_groups(
    library_index: LibraryIndex,
    library: Library,
    open_ids: Set[str],
    examples: Mapping[str, str],
    calm: Set[str] = frozenset(),
) -> Changes:
    """The groups that the library lacks, and filings for the items that enter them.

    Open items may go anywhere, and the others only down into a subgroup, unless they are
    `calm`. `examples` gives the group of each item that shows what a group holds.
    """
    ids, neighbourhood = library_index.ids, library_index.neighbourhood
    hierarchy = neighbourhood.hierarchy(np.flatnonzero(~library_index.is_blank))
    topics, group_ids = hierarchy.topics(GROUP_DETAIL.get(library)), sorted(library.groups)
    standing = _standing(library_index, library, group_ids, open_ids, examples)
    standing.is_fixed[library_index.rows_of(list(calm))] = True
    changes, new = Changes(), _GroupMaker(library)
    for number in outgrown(standing, topics) if not calm else ():
        if not (group := library.groups[group_ids[number]]).by_person:
            changes.folders[group.id], standing.is_area[number] = (
                replace(group, is_area=True, named_size=0),
                True,
            )
    room = most_groups(len(ids)) - sum(not group.by_person for group in library.groups.values())
    growth = Growth(standing, smallest_group(len(ids)), room)
    growth.plant(topics)

    for parent, row in zip(growth.parents, growth.founders, strict=True):
        group_ids.append(new.add(changes, TOP if parent == NONE else group_ids[parent], ids[row]))
    filings, rows = (
        list(map(Filing, group_ids)),
        np.flatnonzero(growth.groups != np.where(standing.is_open, NONE, standing.groups)),
    )
    entries = zip(rows.tolist(), growth.groups[rows].tolist(), strict=True)
    changes.update(filed(library, {ids[row]: filings[group] for row, group in entries}))
    return changes


def groups_for(
    library_index: LibraryIndex, library: Library, branches: Sequence[Branch], parent: str
) -> Changes:
    """A group inside the parent for each branch, with all its rows."""
    ids, changes, new = library_index.ids, Changes(), _GroupMaker(library)
    waiting, filings = [(branch, parent) for branch in branches], dict[str, Filing]()
    for branch, above in waiting:
        group = new.add(changes, above, ids[branch.rows[0]])
        members = map(ids.__getitem__, branch.rows.tolist())
        filings.update(dict.fromkeys(members, Filing(group)))
        waiting += [(part, group) for part in branch.parts]
    changes.update(filed(library, filings))
    return changes


class _GroupMaker:
    """Gives new groups their ids, and their top group's colour or the next one."""

    def __init__(self, library: Library) -> None:
        self._colours = {group.id: group.colour for group in library.groups.values()}
        self._unused = count(max(self._colours.values(), default=-1) + 1)

    def add(self, changes: Changes, parent: str, member: str) -> str:
        choices = (make_id(parent, member, str(salt)) for salt in count())
        group = next(choice for choice in choices if choice not in self._colours)
        self._colours[group] = next(self._unused) if parent == TOP else self._colours[parent]
        changes.folders[group] = Folder(group, "", parent or MAIN, self._colours[group])
        return group


def _standing(
    library_index: LibraryIndex,
    library: Library,
    group_ids: Sequence[str],
    open_ids: Set[str],
    examples: Mapping[str, str],
) -> Standing:
    numbers, tree = {group: n for n, group in enumerate(group_ids)}, Tree(library)
    groups = np.full(len(library_index.ids), NONE)
    groups[library_index.rows_of(list(examples))] = [numbers[g] for g in examples.values()]
    is_open, is_fixed = np.zeros((2, len(groups)), bool)
    is_open[library_index.rows_of(list(open_ids))] = True
    is_fixed[library_index.rows_of([key for key, f in library.filings.items() if f.by_person])] = (
        True
    )
    return Standing(
        [[numbers[step] for step in tree.paths[group]] for group in group_ids],
        np.array([library.groups[group].is_area for group in group_ids], bool),
        {numbers[group] for group in group_ids if library.groups[group].is_imported},
        groups,
        is_open,
        is_fixed,
    )
