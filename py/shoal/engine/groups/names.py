"""Names for groups that there are, and for any other sets of items."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
from msgspec.structs import replace

from shoal.engine.groups.namers import set_namer
from shoal.engine.handlers import handles
from shoal.engine.library_index import LibraryIndex, index_library
from shoal.engine.session import Session
from shoal.groups.names.choice import distinct_names, free_names
from shoal.model.folders import TOP
from shoal.model.library import Library
from shoal.numerics.arrays import Ints
from shoal.protocol.jobs.names import NAME_CHOICES
from shoal.tree.draft import TreeDraft
from shoal.tree.groups import Tree
from shoal.tree.moving import dissolve

CHOICES = 5


async def name_sets(
    session: Session,
    library_index: LibraryIndex,
    library: Library,
    sets: Sequence[Ints],
    asked: str = "",
) -> list[str]:
    """Distinct names for some sets of rows, if need be with the words that were asked for."""
    if not sets:
        return []
    return distinct_names(*await set_namer(session, library_index, library, sets), asked)


async def better_names(
    session: Session,
    library_index: LibraryIndex,
    library: Library,
    group_ids: Sequence[str],
    *,
    only_true: bool = True,
) -> dict[str, list[str]]:
    """For each group, up to five names that neither it, a parent nor a sibling has, best first."""
    tree = Tree(library)
    found: dict[str, list[str]] = {key: [] for key in group_ids}
    if filled := [key for key in group_ids if tree.size(key)]:
        sets = [np.sort(library_index.rows_of(tree.members(key))) for key in filled]
        namer, places = await set_namer(session, library_index, library, sets, is_in_context=True)
        for key, options in zip(filled, namer.options(places), strict=True):
            beside = [
                library.groups[each].name for each in tree.children[library.groups[key].above]
            ]
            names = free_names(namer, options, beside, tree.names(key)[:-1], only_true)
            found[key] += islice(names, CHOICES)
    return found


async def name_again(session: Session, library_index: LibraryIndex, library: Library) -> None:
    """A group that has lost its name gets the next true one that is free, or else dissolves."""
    nameless = [key for key in Tree(library).below(TOP) if library.groups[key].needs_name]
    if not nameless:
        return
    draft, taken = TreeDraft(library), {group.name.casefold() for group in library.groups.values()}
    for key, names in (await better_names(session, library_index, library, nameless)).items():
        if name := next((name for name in names if name.casefold() not in taken), ""):
            draft.put(replace(library.groups[key], name=name))
            taken.add(name.casefold())
        else:
            dissolve(draft, key)


@handles(NAME_CHOICES)
async def name_choices(session: Session, group_id: str) -> list[str]:
    library = session.library
    if group_id not in library.groups:
        return []
    library_index = await index_library(session, library)
    found = await better_names(session, library_index, library, [group_id], only_true=False)
    return found[group_id]
