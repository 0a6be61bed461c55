"""Maps with ragged regions, three levels deep."""

from random import Random

from filing import put_filings, put_groups
from shoal.editor.map.atlas import Atlas
from shoal.editor.store import Store
from shoal.engine.groups.filing import Filing
from shoal.model.cards import Card
from shoal.model.folders import Folder
from shoal.model.items import Item
from shoal.model.library import Library


def scattered(seed, tops, cards):
    random, library = Random(seed), Library()
    for number in range(tops):
        top, left, upper = f"top{number}", number % 4 * 16, number // 4 * 32
        put_groups(library, {top: Folder(top, f"A top group {number}")})
        for x, y in random.sample([(x, y) for x in range(12) for y in range(24)], cards):
            topic, key = f"{top}.{(x + random.randrange(3)) // 5}", f"{top}/{x}/{y}"
            leaf = f"{topic}.{(y + random.randrange(3)) // 9}"
            put_groups(library, {topic: Folder(topic, topic, top), leaf: Folder(leaf, leaf, topic)})
            library.items[key] = Item(key, f"The title of {key}", f"https://e.example/{key}")
            put_filings(library, {key: Filing(leaf)})
            library.cards[key] = Card((left + x) * 200, (upper + y) * 100, centrality=x + y)
    return library


def surveyed(library):
    store = Store()
    atlas = Atlas(store)
    store.load(library)
    return store, atlas
