import numpy as np
import pytest
from scipy.cluster.hierarchy import ward

from shoal.numerics.arrays import unit_rows
from shoal.numerics.neighbours import nearest_neighbours
from shoal.numerics.ward import ward_linkage


def points(count):
    random = np.random.default_rng(count)
    centres = random.normal(size=(12, 8))[np.arange(count) % 12]
    return unit_rows((centres + 0.2 * random.normal(size=(count, 8))).astype(np.float32))


@pytest.mark.parametrize("count", [2, 7, 90])
def test_few_points_merge_at_scipys_heights(count):
    found = ward_linkage(points(count), np.zeros((count, 0), np.intp))
    np.testing.assert_allclose(np.sort(found[:, 2]), ward(points(count))[:, 2], atol=1e-4)


def test_many_points_have_the_same_upper_tree_from_a_few_neighbours():
    many = points(1500)
    found = ward_linkage(many, nearest_neighbours(many, 4).rows)
    np.testing.assert_allclose(np.sort(found[:, 2])[-11:], ward(many)[-11:, 2], rtol=0.02)
    assert sorted(found[:, :2].ravel()) == list(range(2 * len(many) - 2))


def test_equal_points_make_a_shallow_tree():
    found = ward_linkage(np.ones((3000, 4), np.float32), np.zeros((3000, 1), np.intp))
    depths = [0] * 3000
    for left, right in found[:, :2].astype(int).tolist():
        depths.append(1 + max(depths[left], depths[right]))
    assert depths[-1] < 60
