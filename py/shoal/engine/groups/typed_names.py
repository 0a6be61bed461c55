"""An empty group of the person's draws the items that its name is about."""

from collections.abc import Collection, Iterable, Mapping

from shoal.engine.groups.classify import has_topic, neighbourhood_without_folders
from shoal.engine.groups.filing import Filing
from shoal.engine.library_index import LibraryIndex
from shoal.groups.name_match import NO_NAME, match_names
from shoal.model.library import Library
from shoal.tree.groups import Tree


def empty_groups(library: Library, examples: Mapping[str, str]) -> list[str]:
    """Those that are named for a topic and have neither examples nor subgroups."""
    taken = {*examples.values(), *(group.parent for group in library.groups.values())}
    groups = (group for group in library.groups.values() if group.id not in taken)
    return sorted(group.id for group in groups if group.by_person and has_topic(group))


def drawn_by_name(
    library_index: LibraryIndex, library: Library, groups: Collection[str], item_ids: Iterable[str]
) -> dict[str, Filing]:
    """Filings for those of the items that one of the groups draws."""
    if not groups:
        return {}
    tree, ordered = Tree(library), sorted(groups)
    # The parent tells "Scales" in Music from "Scales" in Kitchen, but the name itself counts most.
    texts = [" ".join([*tree.names(group)[-2:], tree.name(group)]) for group in ordered]
    graph = neighbourhood_without_folders(library_index).graph
    labels, sureness = match_names(library_index.vectors, graph, library_index.embed(texts))
    labels[library_index.is_blank] = NO_NAME
    rows = ((item_id, library_index.rows[item_id]) for item_id in item_ids)
    return {
        item_id: Filing(ordered[labels[row]], "doubtful" if sureness[row] < 1 else "shoal")
        for item_id, row in rows
        if labels[row] != NO_NAME
    }
