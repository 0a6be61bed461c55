"""Where the parts of a top group lie, so that like topics touch, across the water too."""

import numpy as np

from shoal.layouts.map.land import CARDS_A_BLOCK, Points
from shoal.layouts.map.pairing import means
from shoal.layouts.map.survey import Survey
from shoal.numerics.arrays import Floats, Ints, dots, offsets_of

STEPS = 20
MOST_ARRANGED = 64  # topics of one top group; the time grows with their square
MOST_COMPARED = 16  # of a top group's topics, the largest


def closest_topics(survey: Survey, groups: list[Ints]) -> Floats:
    """For each two top groups, given by their rows, the cosine of their likest two topics."""
    counted = (np.unique(survey.topics[rows], return_counts=True) for rows in groups)
    topics = [found[np.argsort(-sizes, kind="stable")[:MOST_COMPARED]] for found, sizes in counted]
    directions = survey.topic_directions[np.concatenate(topics)]
    starts = offsets_of(np.array([len(each) for each in topics]))[:-1]
    by_row = np.maximum.reduceat(dots(directions, directions), starts)
    closest: Floats = np.maximum.reduceat(by_row, starts, axis=1)
    return closest


def topic_centres(survey: Survey, topics: Ints, start: Points, sizes: Ints) -> Points:
    """By stress majorisation: the likest topics should touch, and the least alike lie far apart.

    One that is liker to a topic abroad than to any sibling is drawn to the shore that faces it.
    """
    if len(topics) > MOST_ARRANGED:
        return start
    similarity = dots(survey.topic_directions[topics], survey.topic_directions)
    home = similarity[:, topics]
    np.fill_diagonal(home, -np.inf)
    similarity[:, topics] = -np.inf
    pulls = similarity.max(axis=1) > home.max(axis=1)
    abroad = means(survey.points, survey.topics)[similarity.argmax(axis=1)]
    radii, middle = np.sqrt(sizes / (CARDS_A_BLOCK * np.pi)), np.average(start, weights=sizes)
    reach = np.linalg.norm(radii)
    shore = middle + reach * np.sign(abroad - middle)
    ranks = _mutual_ranks(home)
    wanted = radii[:, None] + radii + 2 * reach * ranks
    weights = 1 / (ranks + 1 / len(sizes))
    np.fill_diagonal(weights, 0)
    weights /= weights.sum(axis=1, keepdims=True)
    centres = start
    for _ in range(STEPS):
        ideal = (weights * (centres + wanted * np.sign(centres[:, None] - centres))).sum(axis=1)
        centres = (centres + ideal + pulls * shore) / (2 + pulls)
        centres -= np.average(centres, weights=sizes) - middle
    return centres


def _mutual_ranks(similarity: Floats) -> Floats:
    """From 0 where one is the other's likest, to nearly 1."""
    ranks = (-similarity).argsort(axis=1).argsort(axis=1) / len(similarity)
    mutual: Floats = np.sqrt(ranks * ranks.T)
    return mutual
