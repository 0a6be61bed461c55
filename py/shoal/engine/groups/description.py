"""What a group is about: its key phrases, its most central items and the groups most like it."""

import numpy as np

from shoal.engine.groups.namers import set_namer
from shoal.engine.handlers import handles
from shoal.engine.library_index import LibraryIndex, index_library
from shoal.engine.session import Session
from shoal.model.folders import TOP, UNSORTED
from shoal.model.library import Library
from shoal.numerics.arrays import Floats, unit_rows
from shoal.protocol.jobs.groups import DESCRIBE_GROUP, GroupDescription
from shoal.tree.groups import Tree

PHRASES, CENTRAL, RELATED = 8, 5, 4
LEAST_RELATED = 0.2  # the cosine of two groups' centres
SAMPLED = 200  # items that stand for another group


@handles(DESCRIBE_GROUP)
async def describe_group(session: Session, group: str) -> GroupDescription:
    library, tree = session.library, Tree(session.library)
    if group == UNSORTED or group not in library.groups or not tree.size(group):
        return GroupDescription()
    index = await index_library(session, library)
    members = sorted(tree.members(group))
    vectors = index.vectors[index.rows_of(members)]
    centre = unit_rows(vectors.sum(axis=0)[None])[0]
    central = np.argsort(-(vectors @ centre), kind="stable")[:CENTRAL].tolist()
    return GroupDescription(
        await _phrases(session, index, library, members),
        tuple(members[place] for place in central),
        _related(index, tree, group, centre),
    )


async def _phrases(
    session: Session, index: LibraryIndex, library: Library, members: list[str]
) -> tuple[str, ...]:
    """The best names among the words that several of its items have."""
    rows = index.rows_of(members)
    namer, places = await set_namer(session, index, library, [rows], is_in_context=True)
    (shortlist,) = namer.candidates.shortlists(namer.members(places), PHRASES, least_items=2)
    return tuple(namer.candidates.written(each.column) for each in shortlist if not each.is_own)


def _related(index: LibraryIndex, tree: Tree, group: str, centre: Floats) -> tuple[str, ...]:
    """Neither around it nor inside it, and none inside another of them."""
    family = {*tree.paths[group], *tree.below(group)}
    depth = len(tree.paths[group]) + 1
    others = [g for g in tree.below(TOP) if g not in family and len(tree.paths[g]) <= depth]
    cosines = {}
    for other in others:
        if members := sorted(tree.members(other))[:SAMPLED]:
            total = index.vectors[index.rows_of(members)].sum(axis=0)
            cosines[other] = float(unit_rows(total[None])[0] @ centre)
    found: list[str] = []
    for other in sorted(cosines, key=lambda each: (-cosines[each], each)):
        if len(found) == RELATED or cosines[other] < LEAST_RELATED:
            break
        if not any(a in tree.paths[other] or other in tree.paths[a] for a in found):
            found.append(other)
    return tuple(found)
