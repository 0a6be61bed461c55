"""A library small enough to know by heart."""

from shoal.editor.history import History
from shoal.editor.store import Store
from shoal.model.cards import Card
from shoal.model.groups import Filing, Group
from shoal.model.items import Item
from shoal.model.library import Library

GROUPS = [
    Group("food", "Food"),
    Group("bread", "Bread", "food"),
    Group("soup", "Soup", "food"),
    Group("sky", "Sky", colour=1),
]
FILED = {"rye": "bread", "spelt": "bread", "leek": "soup", "mars": "sky", "moon": "sky", "x": ""}


def small_library():
    return Library(
        items={key: Item(key, key.title(), f"https://example.org/{key}") for key in FILED},
        groups={group.id: group for group in GROUPS},
        filings={key: Filing(group) for key, group in FILED.items()},
        cards={key: Card(400 * number, 0) for number, key in enumerate(FILED)},
    )


def small_store():
    store = Store()
    history = History(store)
    store.load(small_library())
    return store, history


def paths(store):
    return {key: store.tree.names(store.tree.group_of(key)) for key in store.library.items}
