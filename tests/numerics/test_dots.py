import numpy as np

from shoal.numerics import arrays


def test_a_product_too_large_for_one_pass_is_taken_in_blocks(monkeypatch):
    left, right = (np.random.default_rng(n).normal(size=(n, 4)) for n in (11, 5))
    monkeypatch.setattr(arrays, "MOST_STEPS", 3 * right.size)
    assert np.allclose(arrays.dots(left, right), left @ right.T)
