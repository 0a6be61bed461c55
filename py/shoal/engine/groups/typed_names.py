"""An empty group of the person's draws the items that its name is true of."""

from collections.abc import Collection, Iterable, Mapping

import numpy as np

from shoal.engine.groups.classify import has_topic, neighbourhood_without_folders
from shoal.engine.groups.filing import Filing
from shoal.engine.groups.namers import evidence_in
from shoal.engine.library_index import LibraryIndex
from shoal.engine.session import Session
from shoal.groups.hierarchy import Clusters
from shoal.groups.names.paths import NONE
from shoal.groups.names.truth import Truth
from shoal.groups.names.typed import draw, readings
from shoal.model.library import Library
from shoal.tree.groups import Tree


def empty_groups(library: Library, examples: Mapping[str, str]) -> list[str]:
    """Those that are named for a topic and have neither examples nor subgroups."""
    taken = {*examples.values(), *(group.parent for group in library.groups.values())}
    groups = (group for group in library.groups.values() if group.id not in taken)
    return sorted(group.id for group in groups if group.by_person and has_topic(group))


async def drawn_by_name(
    session: Session,
    library_index: LibraryIndex,
    library: Library,
    groups: Collection[str],
    item_ids: Iterable[str],
) -> dict[str, Filing]:
    """Filings for those of the items that one of the groups draws."""
    rows = np.flatnonzero(~library_index.is_blank)
    if not groups or not len(rows):
        return {}
    tree = Tree(library)
    evidence, around = (
        await evidence_in(session, library_index),
        neighbourhood_without_folders(library_index),
    )
    clusters = Clusters.of(around.hierarchy(rows).topics(), rows)
    company = around.company(rows)
    truth = Truth(evidence, rows, company, clusters.cells)
    keys = sorted(groups)
    read = zip(keys, readings(evidence, list(map(tree.name, keys))), strict=True)
    ordered, names = zip(*((key, name) for key, each in read for name in each), strict=True)
    parents = [evidence.glossary.name(" ".join(tree.names(group)[-2:-1])) for group in ordered]
    is_all = len(groups) == sum(not tree.children[group] for group in library.groups)
    labels, is_sure = draw(
        truth, company.only_columns(~library_index.is_blank), names, parents, is_all
    )
    wanted, drawn = set(item_ids), np.flatnonzero(labels != NONE)
    columns = (each[drawn].tolist() for each in (rows, labels, is_sure))
    return {
        key: Filing(ordered[label], "shoal" if sure else "doubtful")
        for row, label, sure in zip(*columns, strict=True)
        if (key := library_index.ids[row]) in wanted
    }
