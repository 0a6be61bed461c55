import numpy as np
import pytest

from shoal.engine.search.keywords import (
    best_keywords,
    best_per_item,
    keyword_values,
    keyword_weights,
    within_bounds,
)
from shoal.numerics.sparse import Sparse


def sparse(dense):
    dense = np.array(dense, float)
    return Sparse.from_entries(dense[dense > 0], *np.nonzero(dense), dense.shape)


def test_equation_1():
    # 0.5 x 30 x ln(10/3), 0.95 x 95 x ln(20/19), and a word that every hit holds.
    weights = keyword_weights(np.array([30, 95, 100]), np.array([60, 100, 400]), 100)
    assert weights == pytest.approx([18.0596, 4.6292, 0], abs=1e-4)


def test_equation_2():
    # 1 x ln 100, 2 x ln 10, and 3 x ln 2.
    values = keyword_values(np.array([1, 3, 7]), np.array([10, 100, 500]), 1000)
    assert values == pytest.approx([4.60517, 4.60517, 2.07944], abs=1e-5)


def test_candidates_are_in_three_items_and_at_most_a_third():
    assert within_bounds(np.array([2, 3, 330, 331]), 1000).tolist() == [False, True, True, False]


def test_the_bounds_widen_for_a_small_library():
    assert within_bounds(np.array([1, 2, 7]), 10).all()


def test_a_long_document_keeps_its_200_best_candidates():
    kept = best_per_item(sparse([np.arange(1, 301), [0] * 299 + [1], [0] * 300])).toarray()
    assert np.count_nonzero(kept, axis=1).tolist() == [200, 1, 0]
    assert kept[0, 100:299].all()


def test_keywords_are_ranked_by_equation_1_and_valued_by_equation_2():
    counts = sparse([[1, 1, 3, 1], [1, 0, 1, 1], [1, 0, 0, 0], [1, 0, 0, 0], [0, 1, 0, 0]])
    barred = np.array([False, False, False, True])
    columns, weights, values = best_keywords(counts, np.arange(4), barred)
    assert columns.tolist() == [2, 1]
    assert weights == pytest.approx([2 * np.log(2), np.log(4) / 2])
    assert values.toarray()[0] == pytest.approx([2 * np.log(2.5), np.log(2.5)])


def test_at_most_100_keywords_are_kept():
    columns, _, _ = best_keywords(sparse(np.eye(150)), np.arange(150), np.zeros(150, bool))
    assert len(columns) == 100
