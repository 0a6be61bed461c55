"""What is listed, for the exports that have a row for each item."""

from shoal.language.wording import as_path
from shoal.ui.search.explorer import Explorer
from shoal.writers.rows import Row


def listed_rows(explorer: Explorer) -> list[Row] | None:
    """Hits have their clusters. None while the list is simply the whole library."""
    results, library, tree = explorer.results, explorer.library, explorer.store.tree
    is_picked = results.shown or results.ticked or explorer.trail.top.scope.group is not None
    if not (explorer.is_showing and (explorer.is_narrowed or is_picked)):
        return None
    rows = []
    for hit in results.listed():
        if item := library.items.get(results.ids[hit]):
            group, card = tree.names(tree.group_of(item.id)), library.cards.get(item.id)
            cluster = results.analysis.clusters[results.cluster_of[hit]].name
            if explorer.is_narrowed:
                rows.append(Row(item, [cluster] if cluster else [], card, filed=group))
            else:
                rows.append(Row(item, group, card))
    return rows


def listed_title(explorer: Explorer) -> str:
    trail, results = explorer.trail, explorer.results
    titles = [level.title for level in trail.levels[: trail.depth + 1]]
    if query := trail.levels[0].scope.query:
        titles[0] = f"Search: {query}"
    return as_path(
        [*titles, results.listed_part().name] if results.shown or results.ticked else titles
    )
