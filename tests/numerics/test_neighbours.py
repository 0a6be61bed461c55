import numpy as np
import pytest
from scipy.cluster.vq import vq
from scipy.spatial.distance import cdist

from shoal.numerics.arrays import dots, rough_dots, unit_rows
from shoal.numerics.kmeans import centroids, nearest_centre
from shoal.numerics.neighbours import nearest_neighbours, top_columns, updated_neighbours


def blobs(count, topics=40):
    random = np.random.default_rng(count)
    labels = np.arange(count) % topics
    points = random.normal(size=(topics, 16))[labels] + 0.4 * random.normal(size=(count, 16))
    return unit_rows(points.astype(np.float32)), labels


def true_neighbours(vectors, rows, count):
    return cdist(vectors[rows], vectors, "cosine").argsort(axis=1)[:, 1 : count + 1]


@pytest.mark.parametrize("count", [1, 2, 5, 300])
def test_few_rows_get_their_exact_neighbours(count):
    vectors, _ = blobs(count)
    found = nearest_neighbours(vectors, 8)
    assert found.rows.tolist() == true_neighbours(vectors, np.arange(count), 8).tolist()
    cosines = np.einsum("id,ikd->ik", vectors, vectors[found.rows])
    np.testing.assert_allclose(found.cosines, cosines, atol=1e-5)


@pytest.mark.parametrize("count", [3000, 14_000])
def test_many_rows_get_neighbours_that_are_as_near_but_for_rounding(count):
    vectors, _ = blobs(count)
    asked = np.arange(0, count, 37)
    found = nearest_neighbours(vectors, 10).rows[asked]
    distances = cdist(vectors[asked], vectors, "cosine")
    tenth = np.sort(distances)[:, 10:11]
    assert (np.take_along_axis(distances, found, axis=1) <= tenth).mean() > 0.9
    assert (np.take_along_axis(distances, found, axis=1) <= tenth + 0.005).mean() > 0.98


def test_equal_rows_have_distinct_neighbours_other_than_themselves():
    found = nearest_neighbours(np.full((13_000, 4), 0.5, np.float32), 5).rows
    with_self = np.sort(np.column_stack([found, np.arange(len(found))]))
    assert np.diff(with_self).all()


def test_an_update_finds_the_neighbours_of_new_rows_and_forgets_removed_ones():
    vectors, _ = blobs(2510)
    order = np.random.default_rng(0).permutation(2510)[3:]
    found = updated_neighbours(nearest_neighbours(vectors[:2500], 6).take(order), vectors[order])
    new = np.flatnonzero(order >= 2500)
    assert found.rows[new].tolist() == true_neighbours(vectors[order], new, 6).tolist()
    cosines = np.einsum("id,ikd->ik", vectors[order], vectors[order][found.rows])
    np.testing.assert_allclose(found.cosines[new], cosines[new], atol=1e-5)
    np.testing.assert_allclose(found.cosines, cosines, atol=0.02)


def test_top_columns_never_repeats_a_column():
    assert top_columns(np.array([[-np.inf, 2, -np.inf]]), 5)[0].tolist() == [[1, 0, 2]]


def test_rows_go_to_the_centres_that_scipy_would_give_them():
    vectors, labels = blobs(400, topics=5)
    centres = centroids(vectors, labels)
    assert nearest_centre(vectors, centres).tolist() == vq(vectors, centres)[0].tolist()


@pytest.mark.parametrize("shape", [(1, 2), (7, 64), (130, 400)])
def test_rough_dots_are_near_the_true_ones_even_at_the_extremes(shape):
    random = np.random.default_rng(0)
    rows = unit_rows(np.vstack([random.normal(size=shape), np.ones(shape[1])]).astype(np.float32))
    rows = np.vstack([rows, -rows, np.zeros((1, shape[1]), np.float32)])
    error = np.abs(rough_dots(rows, rows) - dots(rows, rows))
    assert error.mean() < 0.005
    assert error.max() < 0.13
