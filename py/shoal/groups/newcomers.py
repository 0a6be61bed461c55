"""Which of the items that arrive in a grouped library are on topics that it lacks."""

from dataclasses import dataclass

import numpy as np

from shoal.numerics.arrays import Flags, Floats, Ints, dots, members_of, sample_rows, unit_rows
from shoal.numerics.kmeans import means_of_rows
from shoal.numerics.neighbours import top_columns

# A topic is familiar if its rows are nearly as close to filed rows as they are to each other.
FAMILIAR = 0.9
APART = 0.5  # but it is new, however loose, if no group's centroid has this cosine to its own
SMALLEST_APART = 20  # the centroid of fewer rows is so noisy that it is far from everything
CLOSEST = 3  # how many rows that closeness is the mean of
LEAST_CLOSENESS = 0.3  # what a lone row, or a scattered topic, is held to
ASKED, COMPARED = 24, 1500  # rows of the topic that are tried, and against how many
DWARFED = 8  # a group takes no part in a topic so many times its size, unless it is the person's
PERSONS_PULL = 1.25  # how much more the person's groups attract than others do
SMALLEST_NEW_GROUP = 5  # in a library of some hundreds; smaller libraries ask for less


@dataclass(frozen=True, eq=False)
class Examples:
    """Rows that show what the existing groups hold."""

    rows: Ints
    labels: Ints
    is_filed: Flags  # for each row; the others were in the group until Re-cluster lifted them
    is_persons: Flags  # for each label


def founders(vectors: Floats, rows: Ints, topics: Ints, examples: Examples) -> Flags:
    """Which rows should form new groups, by their topics, instead of joining existing ones."""
    sizes = np.bincount(examples.labels)
    means = means_of_rows(vectors, examples.rows, examples.labels)
    centres = unit_rows(means)
    pulls = means * np.where(examples.is_persons, PERSONS_PULL, 1).astype("f")[:, None]
    smallest = np.clip(round(len(vectors) ** 0.5 / 3), 1, SMALLEST_NEW_GROUP)
    founds = np.zeros(len(rows), bool)
    for part in members_of(topics):
        topic = vectors[rows[part]]
        if len(part) < smallest:
            continue
        nearest = dots(unit_rows(topic.sum(axis=0)[None]), centres).max()
        is_apart = len(part) >= SMALLEST_APART and nearest < APART
        if not is_apart and _is_familiar(topic, vectors, examples, means):
            continue
        # Mean cosines, unlike cosines to centroids, do not favour the larger group.
        own = (topic @ topic.sum(axis=0) - 1) / (len(part) - 1) if len(part) > 1 else 1
        rivals = examples.is_persons | (sizes * DWARFED > len(part))
        stays = own > dots(topic, pulls[rivals]).max(axis=1, initial=-1)
        if stays.sum() >= max(smallest, len(part) / (3 if is_apart else 2)):
            founds[part] = stays
    return founds


def _is_familiar(topic: Floats, vectors: Floats, examples: Examples, means: Floats) -> bool:
    rows, labels = examples.rows[examples.is_filed], examples.labels[examples.is_filed]
    likeliest_first = np.argsort(-(means @ topic.mean(axis=0))[labels], kind="stable")
    topic = topic[sample_rows(len(topic), COMPARED)]
    asked = topic[:ASKED]
    filed = top_columns(dots(asked, vectors[rows[likeliest_first[:COMPARED]]]), CLOSEST)[1]
    fellows = top_columns(dots(asked, topic), CLOSEST + 1)[1][:, 1:]
    closeness = max(float(fellows.mean()) if fellows.size else 0, LEAST_CLOSENESS)
    return filed.size > 0 and float(filed.mean()) >= FAMILIAR * closeness
