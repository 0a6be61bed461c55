import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

from shoal.numerics.linkage import clusters_within, complete_linkage, cut, leaves_under


def together(labels):
    return labels[:, None] == labels


@pytest.fixture(params=[2, 3, 17, 150])
def distances(request):
    return pdist(np.random.default_rng(request.param).normal(size=(request.param, 6)), "cosine")


def test_merges_are_scipys(distances):
    assert np.allclose(complete_linkage(squareform(distances)), hierarchy.complete(distances))


@pytest.mark.parametrize("count", [1, 2, 5, 500])
def test_a_cut_by_count_is_scipys(distances, count):
    expected = hierarchy.fcluster(hierarchy.complete(distances), count, "maxclust")
    found = cut(complete_linkage(squareform(distances)), count)
    assert (together(found) == together(expected)).all()


@pytest.mark.parametrize("limit", [0.0, 0.4, 1.1, 2.0])
def test_a_cut_by_distance_is_scipys(distances, limit):
    expected = hierarchy.fcluster(hierarchy.complete(distances), limit, "distance")
    linkage = complete_linkage(squareform(distances))
    assert (together(cut(linkage, clusters_within(linkage, limit))) == together(expected)).all()


def test_leaves_are_in_scipys_order(distances):
    linkage = complete_linkage(squareform(distances))
    assert leaves_under(linkage)[-1] == hierarchy.leaves_list(linkage).tolist()


def test_one_point_is_one_cluster():
    assert cut(complete_linkage(np.zeros((1, 1))), 3).tolist() == [0]


def test_identical_points_make_a_valid_tree():
    assert hierarchy.is_valid_linkage(complete_linkage(np.zeros((9, 9))))
