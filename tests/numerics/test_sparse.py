import numpy as np
import pytest
from scipy import sparse

from shoal.numerics.sparse import Sparse


@pytest.fixture(params=[(0, 5, 0), (4, 3, 0), (1, 1, 3), (60, 40, 700), (30, 70_000, 900)])
def pair(request):
    """The same matrix as ours and as SciPy's, with empty, long and repeated entries."""
    height, width, count = request.param
    random = np.random.default_rng(count)
    rows = (random.random(count) ** 3 * height).astype(int)
    columns, data = random.integers(width, size=count), random.normal(size=count)
    theirs = sparse.coo_array((data, (rows, columns)), (height, width)).tocsr()
    return Sparse.from_entries(data, rows, columns, (height, width)), theirs


def assert_same(ours, theirs):
    assert ours.shape == theirs.shape
    np.testing.assert_allclose(ours.toarray(), theirs.toarray(), atol=1e-5)


def test_repeated_entries_are_summed(pair):
    assert_same(*pair)
    assert pair[0].column_lengths.tolist() == (pair[1] != 0).sum(axis=0).tolist()


def test_transpose_and_stack(pair):
    ours, theirs = pair
    assert_same(ours.T, theirs.T)
    assert_same(Sparse.vstack([ours, ours]), sparse.vstack([theirs, theirs]))


def test_rows_in_any_order_and_repeated(pair):
    rows = np.tile(np.arange(pair[0].shape[0])[::-2], 2)
    assert_same(pair[0][rows], pair[1][rows])


def test_products(pair):
    for ours, theirs in (pair, (pair[0].T, pair[1].T)):
        dense = np.random.default_rng(1).normal(size=(ours.shape[1], 7))
        np.testing.assert_allclose(ours @ dense, theirs @ dense, atol=1e-4)


def test_dropping_values(pair):
    ours, theirs = pair
    assert_same(ours.where(ours.data > 0), theirs.maximum(0))


def test_dropping_columns(pair):
    keep = np.arange(pair[0].shape[1]) % 3 > 0
    assert_same(pair[0].only_columns(keep), pair[1][:, keep])


def test_merging_columns(pair):
    ours, theirs = pair
    targets = np.arange(ours.shape[1]) % 4 - 1
    merging = sparse.csr_array(targets[:, None] == np.arange(3))
    assert_same(ours.merge_columns(targets, 3), theirs @ merging)


def test_unit_rows_leave_empty_rows_empty(pair):
    lengths = np.linalg.norm(pair[0].unit_rows().toarray(), axis=1)
    np.testing.assert_allclose(lengths, pair[0].lengths > 0, atol=1e-5)


@pytest.mark.parametrize("most_terms", [1, 1000])
def test_products_lookups_and_joins_agree_with_dense_ones(most_terms, monkeypatch):
    monkeypatch.setattr("shoal.numerics.sparse.MOST_TERMS", most_terms)
    dice = np.random.default_rng(0)
    left, right = (dice.random((7, 7)) * (dice.random((7, 7)) < 0.3) for _ in range(2))
    a, b = (Sparse.from_entries(m[m > 0], *np.nonzero(m), m.shape) for m in (left, right))
    np.testing.assert_allclose(a.times(b).toarray(), left @ right, rtol=1e-5)
    most = (left[:, :, None] * right).max(axis=1)
    np.testing.assert_allclose(a.times(b, np.maximum).toarray(), most, rtol=1e-5)
    np.testing.assert_allclose(Sparse.joined([a, b]).toarray(), left + right, rtol=1e-5)
    rows, columns = np.divmod(np.arange(49), 7)
    np.testing.assert_allclose(a.at(rows, columns), left.ravel(), rtol=1e-5)
    assert not a.at(rows, np.full(49, -1)).any()
