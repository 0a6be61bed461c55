"""Files the items that have no group yet."""

import numpy as np

from shoal.engine.understanding import Understanding
from shoal.groups.communities import find_topics
from shoal.model.groups import TOP, Filing, Group
from shoal.model.library import Changes, Library
from shoal.model.record import make_id
from shoal.numerics.arrays import Ints, members_of
from shoal.numerics.kmeans import nearest_centre


def file_items(understanding: Understanding, library: Library) -> Changes:
    """A filing for every item without one, and the new groups, unnamed, that this takes."""
    changes, ids, vectors = Changes(), understanding.ids, understanding.vectors

    def divide(rows: Ints, parent: str, colour: int) -> None:
        for n, part in enumerate(members_of(find_topics(vectors[rows], -3 * bool(parent)))):
            group = Group(make_id(parent, ids[rows[part[0]]]), "", parent, colour if parent else n)
            changes.groups[group.id] = group
            if 75 < len(part) < len(rows):
                divide(rows[part], group.id, group.colour)
            else:
                changes.filings.update({ids[row]: Filing(group.id) for row in rows[part]})

    is_filed = np.array([item_id in library.filings for item_id in ids], bool)
    loose, filed = np.flatnonzero(~is_filed), np.flatnonzero(is_filed)
    if len(loose) > len(filed):
        divide(loose, TOP, 0)
    elif len(loose):
        for row, near in zip(loose, nearest_centre(vectors[loose], vectors[filed]), strict=True):
            changes.filings[ids[row]] = Filing(library.filings[ids[filed[near]]].group)
    return changes
