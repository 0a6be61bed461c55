import numpy as np
from scipy import linalg

from shoal.numerics.sparse import Sparse
from shoal.numerics.svd import principal_axes, truncated_svd


def as_sparse(dense):
    rows, columns = dense.nonzero()
    return Sparse.from_entries(dense[rows, columns], rows, columns, dense.shape)


def topical_counts():
    random = np.random.default_rng(0)
    same_topic = (np.arange(300) % 6)[:, None] == np.arange(120) % 6
    return (random.random((300, 120)) < np.where(same_topic, 0.5, 0.01)).astype(float)


def test_principal_axes_are_scipys():
    dense = topical_counts()
    _, values, axes = linalg.svd(dense)
    found_values, found_axes = principal_axes(dense, 6)
    np.testing.assert_allclose(found_values, values[:6], rtol=1e-4)
    np.testing.assert_allclose(np.abs((found_axes * axes[:6]).sum(axis=1)), 1, atol=1e-3)


def test_the_truncated_svd_spans_what_scipys_does():
    dense = topical_counts()
    _, values, axes = linalg.svd(dense)
    found_values, found_axes = truncated_svd(as_sparse(dense), 6)
    np.testing.assert_allclose(found_values, values[:6], rtol=0.01)
    assert linalg.subspace_angles(found_axes.T, axes[:6].T).max() < 0.1


def test_no_more_axes_than_the_rank():
    assert len(truncated_svd(as_sparse(np.ones((9, 5))), 4)[0]) == 1
    assert truncated_svd(as_sparse(np.zeros((9, 5))), 4)[1].shape == (0, 5)
