import numpy as np

from shoal.numerics.arrays import unit_rows
from shoal.numerics.graph import Graph
from shoal.numerics.neighbours import nearest_neighbours


def test_a_step_averages_over_edges_in_both_directions():
    vectors = unit_rows(np.random.default_rng(0).normal(size=(40, 5)).astype(np.float32))
    neighbours = nearest_neighbours(vectors, 3)
    chances = Graph.of(neighbours).step(np.eye(40, dtype=np.float32))
    linked = np.eye(40, dtype=bool)
    linked[np.arange(40)[:, None], neighbours.rows] = True
    np.testing.assert_allclose(chances.sum(axis=1), 1, atol=1e-5)
    assert ((chances > 0) == linked | linked.T).all()
