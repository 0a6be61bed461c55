"""Which rows a name is about, when its group has no item yet to show what belongs in it."""

from math import log

import numpy as np

from shoal.numerics.arrays import Floats, Ints, dots
from shoal.numerics.graph import Graph

NO_NAME = -1
STEPS, OWN_SHARE = 3, 0.2  # of spreading to the neighbours: few links say their folder's name
BEST_ROWS = 5  # whose mean score shows how high a name's scores go
TYPICAL_BEST, LOWEST_BEST = 0.5, 0.3  # a name that nothing is about is not scaled up past this
SURE = 0.38  # the score at which a lone name draws a row
EASING = 0.055  # it falls by this times the log of the names: a long list is meant to hold all
LEAST = 0.2
CLEAR_LEAD = 1.25  # over the next name, for a row to be sure
BLOCK = 64  # names at a time, which bounds the memory


def match_names(vectors: Floats, graph: Graph, names: Floats) -> tuple[Ints, Floats]:
    """Each row's name or NO_NAME, and its score over the least that would be sure."""
    labels = np.zeros(len(vectors), np.intp)
    best, second = np.zeros((2, len(vectors)), np.float32)
    for start in range(0, len(names), BLOCK):
        for label, scores in enumerate(
            _scores(vectors, graph, names[start : start + BLOCK]), start
        ):
            labels[scores > best] = label
            best, second = np.maximum(best, scores), np.maximum(second, np.minimum(best, scores))
    labels[best < max(SURE - EASING * log(len(names)), LEAST)] = NO_NAME
    return labels, best / np.maximum(SURE, CLEAR_LEAD * second)


def _scores(vectors: Floats, graph: Graph, names: Floats) -> Floats:
    """Names by rows: the root mean square of the cosines around each row."""
    spread = own = np.maximum(dots(vectors, names), 0) ** 2
    for _ in range(STEPS):
        spread = OWN_SHARE * own + (1 - OWN_SHARE) * graph.step(spread)
    scores = np.sqrt(spread.T)
    highest = np.sort(scores, axis=1)[:, -BEST_ROWS:].mean(axis=1, keepdims=True)
    evened: Floats = scores * np.sqrt(TYPICAL_BEST / np.maximum(highest, LOWEST_BEST))
    return evened
