"""A library small enough to know by heart."""

from msgspec.structs import replace

from shoal.editor.history import History
from shoal.editor.store import Store
from shoal.model.cards import Card
from shoal.model.folders import MAIN, Entry, Folder, root_folder
from shoal.model.items import Item
from shoal.model.library import Library

GROUPS = [
    Folder("food", "Food"),
    Folder("bread", "Bread", "food"),
    Folder("soup", "Soup", "food"),
    Folder("sky", "Sky", colour=1),
]
FILED = {"rye": "bread", "spelt": "bread", "leek": "soup", "mars": "sky", "moon": "sky", "x": ""}


def small_library():
    return Library(
        items={key: Item(key, key.title(), f"https://example.org/{key}") for key in FILED},
        folders={group.id: group for group in [root_folder(MAIN), *GROUPS]},
        entries={f"{k}-home": Entry(f"{k}-home", k, g or MAIN, "shoal") for k, g in FILED.items()},
        cards={key: Card(400 * number, 0) for number, key in enumerate(FILED)},
    )


def small_store():
    store = Store()
    history = History(store)
    store.load(small_library())
    return store, history


def present(library):
    """Without what it remembers of earlier times, which Undo does not take back."""
    return replace(library.copy(), clocks={}, versions={})


def paths(store):
    return {key: store.tree.names(store.tree.group_of(key)) for key in store.library.items}
