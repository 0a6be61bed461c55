"""Every view colours a group by its top group."""

from shoal.editor.store import Store
from shoal.ui.shell.theme import group_colour


def colour_of_group(store: Store, group_id: str) -> str:
    path = store.tree.paths.get(group_id)
    return group_colour(store.library.groups[path[0]].colour if path else None)


def colour_of_item(store: Store, item_id: str) -> str:
    return colour_of_group(store, store.tree.group_of(item_id))
