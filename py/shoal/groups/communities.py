"""Topics among vectors, their number found from the data."""

import numpy as np

from shoal.groups.discriminants import Discriminants
from shoal.groups.modularity import communities, move_rows
from shoal.numerics.arrays import Floats, Ints, VectorsOf, dots, renumber, sample_rows, unit_rows
from shoal.numerics.graph import Graph
from shoal.numerics.kmeans import centroids, kmeans, nearest_centre, sums_by_label
from shoal.numerics.neighbours import nearest_neighbours
from shoal.numerics.svd import principal_axes

DIMENSIONS = 64  # more make the neighbours slower to find, and the groups no better
WHITENING = 0.2  # axes shrink by this power of their spread, so the broadest contrast rules less
FITTED_ROWS = 2000
NEIGHBOURS = 20
SAMPLED_ROWS = 10_000  # enough to show the topics of any library
# A larger library has more topics, and surer centroids. The next three grow between these sizes.
SIZES = 2500, 8000
SEEDS = 100, 150  # the communities that the search starts from, and so the most topics there can be
RESOLUTION = 1.5, 2.8
SAME_TOPIC = 0.48, 0.56  # the cosine of two communities' centroids from which they are one topic
DETAIL_STEP = 1.6  # what a step of detail multiplies the resolution by
SMALLEST_TOPIC = 3  # rows, once there are enough of them to ask that


def condense(vectors: Floats) -> Floats:
    """Unit rows on the leading principal axes."""
    values, axes = principal_axes(vectors[sample_rows(len(vectors), FITTED_ROWS)], DIMENSIONS)
    return unit_rows(dots(vectors, axes / values[:, None] ** WHITENING), in_place=True)


def neighbour_count(rows: int) -> int:
    """Few enough that a small topic's rows need not reach outside it."""
    return int(np.clip(rows**0.5, 2, NEIGHBOURS))


def graph_of(condensed: Floats) -> Graph:
    return Graph.of(nearest_neighbours(condensed, neighbour_count(len(condensed))), NEIGHBOURS)


def find_topics(vectors: Floats, detail: int = 0) -> Ints:
    """A label for each row, from 0 without gaps. `detail` above 0 finds more, below 0 fewer."""
    condensed = condense(vectors)
    return topics_in(graph_of(condensed), condensed, vectors.__getitem__, detail)


def topics_in(graph: Graph, condensed: Floats, vectors_of: VectorsOf, detail: int) -> Ints:
    """`find_topics`, for when the graph is at hand."""
    if len(condensed) < 2:
        return np.zeros(len(condensed), np.intp)
    smooth = smoothed(graph, condensed)
    step = DETAIL_STEP**detail
    if len(condensed) > 2 * SAMPLED_ROWS:
        rows = sample_rows(len(condensed), SAMPLED_ROWS)
        sample = condensed[rows]
        labels = topics_in(graph_of(sample), sample, vectors_of(rows).__getitem__, detail)
        centres = centroids(smooth[rows], labels)
    else:
        seeds, resolution, same = (
            float(np.interp(len(smooth), SIZES, ends)) for ends in (SEEDS, RESOLUTION, SAME_TOPIC)
        )
        labels = communities(graph, seeded(smooth, int(seeds)), resolution * step, int(seeds))
        labels = merge_alike(vectors_of(np.arange(len(labels))), labels, same * step**0.5)
        centres = centroids(smooth, labels)
    labels = move_rows(graph, kmeans(smooth, centres, 2), step, rounds=2)
    labels = _sharpened(vectors_of, labels)
    return without_scraps(smooth, labels, min(SMALLEST_TOPIC, len(labels) // 10 + 1))


def _sharpened(vectors_of: VectorsOf, labels: Ints) -> Ints:
    """Neighbours share phrasing as well as topics. Once the topics are known, only they count."""
    rows = sample_rows(len(labels), SAMPLED_ROWS)
    topics = Discriminants(vectors_of(rows), np.arange(len(rows)), renumber(labels[rows]))
    blocks = np.split(np.arange(len(labels)), range(SAMPLED_ROWS, len(labels), SAMPLED_ROWS))
    return renumber(np.concatenate([topics.scores(vectors_of(b)).argmax(axis=1) for b in blocks]))


def smoothed(graph: Graph, vectors: Floats) -> Floats:
    """A short title says little, and its neighbours say the rest."""
    smooth = graph.neighbourhoods(vectors)
    smooth += vectors
    return unit_rows(smooth, in_place=True)


def seeded(vectors: Floats, count: int) -> Ints:
    return renumber(nearest_centre(vectors, vectors[sample_rows(len(vectors), count)]))


def without_scraps(vectors: Floats, labels: Ints, smallest: int) -> Ints:
    """The rows of groups that are too small go to the nearest of the others."""
    sizes = np.bincount(labels)
    kept = np.flatnonzero(sizes >= min(smallest, sizes.max()))
    scraps = ~np.isin(labels, kept)
    labels = labels.copy()
    labels[scraps] = kept[nearest_centre(vectors[scraps], centroids(vectors, labels)[kept])]
    return renumber(labels)


def merge_alike(vectors: Floats, labels: Ints, least_cosine: float) -> Ints:
    """Modularity cuts a large topic into pieces; their centroids show that they are one."""
    sums = sums_by_label(vectors, labels)
    targets = np.arange(len(sums))
    while True:
        centres = unit_rows(sums)
        cosines = np.triu(dots(centres, centres), 1)
        a, b = divmod(int(cosines.argmax()), len(sums))
        if cosines[a, b] < least_cosine:
            return renumber(targets[labels])
        sums[a] += sums[b]
        sums[b] = 0
        targets[targets == b] = a
