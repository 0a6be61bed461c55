"""Areas that could gather some of the person's own groups."""

from collections.abc import Sequence

import numpy as np

from shoal.engine.groups.namers import group_namer
from shoal.engine.library_index import LibraryIndex
from shoal.engine.session import Session
from shoal.groups.names.areas import everyday_areas
from shoal.model.library import Library
from shoal.tree.groups import Tree


async def areas_over(
    session: Session, library_index: LibraryIndex, library: Library, group_ids: Sequence[str]
) -> dict[str, list[str]]:
    """Two or more of these siblings for each name, which may be that of another sibling."""
    tree = Tree(library)
    filled = [key for key in group_ids if tree.size(key)]
    if not filled:
        return {}
    namer, rows = await group_namer(session, library_index, library, filled)
    offers, headings = namer.offers([rows[key] for key in filled]), namer.headings
    barred, found = headings.at_or_above(tree.names(filled[0])[:-1]), {}
    total = sum(offer.size for offer in offers)
    for area, places in everyday_areas(headings, offers, total, barred).items():
        name = namer.heading_name(area, np.concatenate([rows[filled[n]] for n in places]))
        if name and len(places) > 1:
            found[name] = [filled[n] for n in places]
    return found
