"""What the person's own folders and tags say about their items."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from shoal.language.folder_names import HeapName, heap_name
from shoal.model.items import Item
from shoal.numerics.arrays import Floats, offsets_of, unit_rows
from shoal.numerics.sparse import Sparse

# Beside an item's own vector, of length 1:
COMPANY = 2.0  # the weight of the mean of the other items that share a folder or tag
NAME = 0.5  # the weight of what a folder or tag is called
TELLING = 0.5  # the length of evidence from which it can place an item that says nothing itself
# A folder's mean is taken with this many items that say nothing, over how alike its own items are.
DOUBT = 0.4
USUAL_ITEMS = 5  # that likeness is judged as if it had so many more items of a usual folder
# The likeness at which a folder counts half. Several topics in one folder have less, and drawing
# them toward their common mean would merge them.
ONE_TOPIC = 0.16
NO_TOPIC = HeapName.CATCH_ALL, HeapName.PURPOSE


def with_evidence(
    items: Sequence[Item], vectors: Floats, embed: Callable[[Sequence[str]], Floats]
) -> Floats:
    """The items' vectors, each drawn toward its folders and tags. A blank one may stay blank.

    The vectors are centred, so the mean of a folder on no one topic, or of a tag on everything,
    is near zero without any rule about it.
    """
    holders: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    for row, item in enumerate(items):
        if item.was_in or item.tags:
            for label in _labels(item):
                holders[label].append(row)
    labels = [label for label in sorted(holders) if heap_name(label[-1]) not in NO_TOPIC]
    if not labels:
        return vectors
    sizes = np.array([len(holders[label]) for label in labels], np.intp)
    rows = np.array([row for label in labels for row in holders[label]], np.intp)
    members = Sparse(np.ones(len(rows), "f"), rows, offsets_of(sizes), (len(labels), len(items)))
    means, names = members @ vectors, embed([label[-1] for label in labels])
    worded = sizes - means[:, -1]
    means[:, -1] = names[:, -1] = 0  # which only marks a blank
    likeness = _likeness(means, worded)
    means /= ((sizes + DOUBT / likeness) * (1 + (ONE_TOPIC / likeness) ** 2))[:, None]
    # A name counts as far as the items bear it out: "Read later" is not about reading.
    fit = np.clip(np.einsum("ij,ij->i", names, unit_rows(means)), 0, 1)
    rarity = 1 - sizes / len(items)
    says = COMPANY * means + (NAME * rarity * fit)[:, None] * names
    # Of several labels, the more telling count more, and together no more than one would.
    held = members.T
    weights = np.linalg.norm(says, axis=1)[held.indices] + 1e-6
    drawn = held.with_data(weights / np.bincount(held.rows, weights)[held.rows]) @ says
    drawn[:, :-1] += vectors[:, :-1]
    is_blank = np.einsum("ij,ij->i", drawn, drawn) < TELLING**2
    drawn[is_blank & (vectors[:, -1] > 0)] = 0
    drawn[:, -1] = ~drawn.any(axis=1)
    return unit_rows(drawn, in_place=True)


def _likeness(sums: Floats, sizes: Floats) -> Floats:
    """The mean cosine of two items in each folder. A few that are unrelated still have a mean."""
    others = np.maximum(sizes - 1, 0)
    own = (np.einsum("ij,ij->i", sums, sums) - sizes) / np.maximum(sizes * others, 1)
    usual = np.average(own, weights=np.minimum(others, 2 * USUAL_ITEMS) + 1e-9)
    likeness: Floats = (others * own + USUAL_ITEMS * usual) / (others + USUAL_ITEMS)
    return likeness.clip(1e-4)


def _labels(item: Item) -> set[tuple[str, ...]]:
    # A document has text enough, and its directory tends to hold a kind of file, not a topic.
    paths = [] if item.body else [folder.topic for folder in item.was_in]
    folders = {path[: depth + 1] for path in paths for depth in range(len(path))}
    return folders | {(tag.casefold(),) for tag in item.tags}
