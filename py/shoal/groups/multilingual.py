"""Topics in a library that mixes languages."""

import numpy as np

from shoal.groups.communities import DETAIL_STEP, find_topics, merge_alike
from shoal.numerics.arrays import Ints, VectorsOf, members_of, renumber
from shoal.numerics.kmeans import sums_by_label

# A language has topics of its own from this many rows and this share of them all.
OWN_ROWS, OWN_SHARE = 50, 0.02
SAME_ACROSS = 0.6  # the cosine from which topics in two languages are one


def language_parts(languages: Ints) -> list[Ints]:
    """The rows of each large language. The small ones go with the largest."""
    sizes = np.bincount(languages)
    is_large = sizes >= max(OWN_ROWS, OWN_SHARE * len(languages))
    return members_of(renumber(np.where(is_large[languages], languages, sizes.argmax())))


def topics_across(vectors_of: VectorsOf, parts: list[Ints], detail: int) -> Ints:
    """Found in each part alone, since together the parts would blur each other's topics."""
    labels, sums = np.full(sum(map(len, parts)), -1), []
    for rows in parts:
        topics = find_topics(vectors := vectors_of(rows), detail)
        labels[rows] = labels.max() + 1 + topics
        sums.append(sums_by_label(vectors, topics))
    least = SAME_ACROSS * DETAIL_STEP ** (detail / 2)
    return merge_alike(np.vstack(sums), np.arange(labels.max() + 1), least).take(labels)
