"""Areas that could gather some of the person's own groups."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from shoal.engine.groups.namers import set_namer
from shoal.engine.library_index import LibraryIndex
from shoal.engine.session import Session
from shoal.groups.names.arrangement import WHOLE
from shoal.groups.names.headings import NO_HEADING
from shoal.groups.names.truth import TRUE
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
    sets = [np.sort(library_index.rows_of(tree.members(key))) for key in filled]
    namer, places = await set_namer(session, library_index, library, sets)
    glossary, found = namer.truth.glossary, defaultdict(list)
    barred = glossary.at_or_above(list(map(glossary.name, tree.names(filled[0])[:-1])))
    for key, options in zip(filled, namer.options(places), strict=True):
        true = (o.name for o in options if o.truth >= TRUE and o.name.heading != NO_HEADING)
        areas = (n for n in true if glossary.headings.all[n.heading].is_area and n not in barred)
        if area := next(areas, None):
            found[namer.written(area)].append(key)
    most = WHOLE * sum(map(tree.size, filled))
    return {n: keys for n, keys in found.items() if keys[1:] and sum(map(tree.size, keys)) < most}
