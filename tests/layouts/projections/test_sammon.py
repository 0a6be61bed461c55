import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.spatial.distance import pdist, squareform

from shoal.layouts.projections.sammon import circles, sammon, stress


def sammons_stress(flat, wanted):
    return ((wanted - pdist(flat.reshape(-1, 2))) ** 2 / wanted).sum() / wanted.sum()


def test_stress_of_a_triangle_drawn_on_a_line():
    wanted = squareform([3.0, 4.0, 5.0])
    drawn = np.array([[0.0, 0.0], [3.0, 0.0], [-4.0, 0.0]])
    assert stress(wanted, drawn) == pytest.approx((7 - 5) ** 2 / 5 / 12)


@pytest.mark.parametrize("count", [3, 5, 8, 12, 20])
def test_stress_is_as_low_as_scipys_minimiser_finds(count):
    random = np.random.default_rng(count)
    wanted = pdist(random.normal(size=(count, 10)))
    starts = random.normal(size=(5, 2 * count))
    best = min(minimize(sammons_stress, start, (wanted,), "L-BFGS-B").fun for start in starts)
    assert sammons_stress(sammon(squareform(wanted)), wanted) <= 1.03 * best + 1e-6


def test_points_of_a_plane_keep_their_distances():
    wanted = pdist(np.random.default_rng(1).normal(size=(9, 2)))
    assert np.allclose(pdist(sammon(squareform(wanted))), wanted, atol=1e-2)


@pytest.mark.parametrize("count", [1, 2, 7, 40])
@pytest.mark.parametrize("spread", [0, 1])
def test_circles_never_touch_even_where_centroids_coincide(count, spread):
    random = np.random.default_rng(count)
    points = sammon(squareform(pdist(spread * random.normal(size=(count, 5)))))
    centres, radii = circles(points, random.integers(1, 500, count))
    assert np.isfinite(centres).all()
    assert (pdist(centres) > squareform(radii[:, None] + radii, checks=False)).all()
    assert np.ptp(centres) < 30


def test_areas_follow_sizes():
    _, radii = circles(np.eye(2), np.array([100, 25]))
    assert radii[0] == pytest.approx(2 * radii[1])
