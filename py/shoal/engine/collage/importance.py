"""What makes an item important before the person has shown any interest."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from shoal.model.items import Item
from shoal.numerics.arrays import Flags, Floats

HOP = 0.6  # what each link that the crawler followed leaves of the weight: breadth comes first
IN_LINK = 0.4  # the gain for each doubling of the documents that link to an item
STALE = 0.5  # what the oldest item keeps of its weight
STARRED, JUNK = 1.5, 0.5
FULL_TEXT, BARE_TITLE = 200, 0.7  # characters that earn the full weight, and the weight of none


def item_weights(
    items: Sequence[Item], links: Mapping[str, Sequence[str]], is_junk: Flags
) -> Floats:
    """`links` holds the addresses that each document links to, by its id."""
    weights: Floats = _link_weights(items, links) * _freshness(items)
    lengths = np.array([len(item.title) + len(item.text) for item in items])
    weights *= np.interp(lengths, (0, FULL_TEXT), (BARE_TITLE, 1))
    weights[[item.starred for item in items]] *= STARRED
    weights[is_junk] *= JUNK
    return weights


def _link_weights(items: Sequence[Item], links: Mapping[str, Sequence[str]]) -> Floats:
    """Section 3: weights fall with each hop from a seed. They also rise with the links in."""
    cited: Counter[str | None] = Counter()
    for item in items:
        if item.id in links:
            cited.update({url.partition("#")[0] for url in links[item.id]} - {item.url})
    in_links = np.array([cited.get(item.url, 0) for item in items])
    hops = np.array([item.hops for item in items])
    return np.asarray(HOP**hops * (1 + IN_LINK * np.log2(1 + in_links)))


def _freshness(items: Sequence[Item]) -> Floats:
    """The half-life is the median age, which suits a day's news and years of bookmarks alike."""
    dates = np.array([item.date or item.added for item in items], float)
    if not len(dates):
        return dates
    ages = dates.max() - dates
    return np.asarray(STALE + (1 - STALE) * 0.5 ** (ages / max(np.median(ages), 1)))
