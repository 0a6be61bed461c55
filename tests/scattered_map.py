"""Maps with ragged regions, three levels deep."""

from random import Random

from shoal.editor.map.atlas import Atlas
from shoal.editor.store import Store
from shoal.model.cards import Card
from shoal.model.groups import Filing, Group
from shoal.model.items import Item
from shoal.model.library import Library


def scattered(seed, tops, cards):
    random, library = Random(seed), Library()
    for number in range(tops):
        top, left, upper = f"top{number}", number % 4 * 16, number // 4 * 32
        library.groups[top] = Group(top, f"A top group {number}")
        for x, y in random.sample([(x, y) for x in range(12) for y in range(24)], cards):
            topic, key = f"{top}.{(x + random.randrange(3)) // 5}", f"{top}/{x}/{y}"
            leaf = f"{topic}.{(y + random.randrange(3)) // 9}"
            library.groups |= {topic: Group(topic, topic, top), leaf: Group(leaf, leaf, topic)}
            library.items[key] = Item(key, f"The title of {key}", f"https://e.example/{key}")
            library.filings[key] = Filing(leaf)
            library.cards[key] = Card((left + x) * 200, (upper + y) * 100, centrality=x + y)
    return library


def surveyed(library):
    store = Store()
    atlas = Atlas(store)
    store.load(library)
    return store, atlas
