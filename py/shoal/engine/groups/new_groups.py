"""New groups, named and with their subgroups, for a library's items."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import count

import numpy as np
from msgspec.structs import replace

from shoal.engine.groups.filing import Filing, filed
from shoal.engine.groups.namers import namer_for
from shoal.engine.groups.standing import StandingGroups
from shoal.engine.library_index import LibraryIndex
from shoal.engine.session import Session
from shoal.groups.hierarchy import Clusters, smallest_group
from shoal.groups.names.arrangement import Arrangement, areas, arrange
from shoal.groups.names.namer import Namer
from shoal.groups.names.paths import NONE, paths_of, sizes_of, tops_of
from shoal.groups.names.roster import Seats, Standing
from shoal.model.folders import MAIN, TOP, Folder
from shoal.model.library import Changes, Library
from shoal.model.record import make_id
from shoal.model.settings import GROUP_DETAIL
from shoal.numerics.arrays import Flags, Ints
from shoal.tree.groups import Tree

CROWDED = 20  # items directly in a group, from which settled ones may go down into subgroups


async def grow_groups(
    session: Session,
    library_index: LibraryIndex,
    library: Library,
    open_ids: Set[str],
    examples: Mapping[str, str],
    calm: Set[str] = frozenset(),
) -> tuple[Changes, dict[str, Filing]]:
    """The groups that the library lacks, and a filing for each item that a name is true of.

    Open items may go anywhere. `examples` gives the group of the others, which may only go down
    into a new subgroup of a crowded one, unless the person filed them or they are `calm`.
    """
    rows, detail = np.flatnonzero(~library_index.is_blank), GROUP_DETAIL.get(library)
    smallest = smallest_group(len(library_index.ids), detail)
    clusters = Clusters.of(library_index.neighbourhood.hierarchy(rows, detail).topics(), rows)
    namer = await _namer(session, library_index, library, rows, clusters)
    groups = StandingGroups(namer.truth.glossary, library)
    ids = [library_index.ids[row] for row in rows.tolist()]

    crowded = {group for group, size in Counter(examples.values()).items() if size >= CROWDED}

    def is_fixed(key: str) -> bool:
        return examples.get(key) not in crowded or key in calm or library.filings[key].by_person

    fixed = np.array([key not in open_ids and is_fixed(key) for key in ids], bool)
    seats = Seats(groups.homes(ids, examples), fixed)
    found = arrange(namer, clusters, groups.standing, seats, smallest)
    is_area = areas(found, clusters.topics)
    changes, group_ids = _folders(namer, library, found, groups.ids, TOP, is_area)
    for key, gathers in zip(groups.ids, is_area.tolist(), strict=False):
        if gathers and not ((group := library.groups[key]).by_person or group.is_area):
            changes.folders[key] = replace(group, is_area=True)
    has_moved = found.groups != seats.homes
    found.is_sure[seats.homes != NONE] = True  # what was settled stays so
    return changes, filings_of(found, ids, group_ids, np.flatnonzero(has_moved))


async def group_under(
    session: Session,
    library_index: LibraryIndex,
    library: Library,
    item_ids: Iterable[str],
    parent: str,
    *,
    is_flat: bool = False,
) -> Changes:
    """File these items in new groups inside the parent, or in itself if no name is true of them."""
    ids, tree = sorted(item_ids), Tree(library)
    rows, detail = library_index.rows_of(ids), GROUP_DETAIL.get(library)
    clusters = Clusters.of(
        library_index.neighbourhood.hierarchy_within(rows, detail).topics(), rows
    )
    namer = await _namer(session, library_index, library, rows, clusters)
    above, beside = (
        [namer.truth.glossary.name(tree.name(key)) for key in keys]
        for keys in (tree.paths[parent], tree.children[parent])
    )
    smallest = smallest_group(len(rows), detail)
    found = arrange(namer, clusters, Standing.none(), Seats.free(len(ids)), smallest, above, beside)
    if is_flat:
        found = found._replace(groups=tops_of(found.groups, paths_of(found.parents)))
    changes, group_ids = _folders(
        namer, library, found, (), parent, np.zeros(len(found.names), bool)
    )
    homes = map(group_ids.__getitem__, found.groups.tolist())
    changes.update(filed(library, dict(zip(ids, map(Filing, homes), strict=True))))
    return changes


def filings_of(
    found: Arrangement, item_ids: Sequence[str], group_ids: Mapping[int, str], places: Ints
) -> dict[str, Filing]:
    choices = {n: (Filing(key, "doubtful"), Filing(key)) for n, key in group_ids.items()}
    columns = (each.tolist() for each in (places, found.groups[places], found.is_sure[places]))
    return {
        item_ids[n]: choices[group][is_sure] for n, group, is_sure in zip(*columns, strict=True)
    }


async def _namer(
    session: Session, library_index: LibraryIndex, library: Library, rows: Ints, clusters: Clusters
) -> Namer:
    company = library_index.neighbourhood.company(rows)
    return await namer_for(session, library_index, library, rows, company, clusters.cells)


def _folders(
    namer: Namer,
    library: Library,
    found: Arrangement,
    standing: Sequence[str],
    top: str,
    is_area: Flags,
) -> tuple[Changes, dict[int, str]]:
    """A folder for each new name that has items, in its top group's colour; and all the ids."""
    paths, changes, ids = (
        paths_of(found.parents),
        Changes(),
        dict(enumerate(standing)) | {NONE: top},
    )
    colours = {group.id: group.colour for group in library.groups.values()}
    unused = count(max(colours.values(), default=-1) + 1)
    needed = np.flatnonzero(sizes_of(found.groups, paths))
    for column in needed[np.argsort((paths[needed] != NONE).sum(axis=1), kind="stable")].tolist():
        if column not in ids:
            parent, name = ids[found.parents.item(column)], namer.written(found.names[column])
            choices = (make_id(parent, name, str(salt)) for salt in count())
            key = ids[column] = next(choice for choice in choices if choice not in colours)
            colours[key] = next(unused) if parent == TOP else colours[parent]
            changes.folders[key] = Folder(
                key, name, parent or MAIN, colours[key], is_area=is_area.item(column)
            )
    return changes, ids
