from math import hypot

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from shoal.layouts.projections.dendro import dendro
from shoal.numerics.linkage import complete_linkage, leaves_under


def tree(count):
    return complete_linkage(squareform(pdist(np.random.default_rng(count).normal(size=(count, 8)))))


def level(layout, position):
    return position and 1 + level(layout, layout[position].parent)


@pytest.mark.parametrize("count", [1, 2, 9, 150])
def test_the_tips_hold_every_point_once(count):
    linkage = tree(count)
    layout = dendro(linkage)
    inner = {placed.parent for placed in layout[1:]}
    tips = [placed.node for position, placed in enumerate(layout) if position not in inner]
    assert sorted(p for tip in tips for p in leaves_under(linkage)[tip]) == list(range(count))


def test_five_levels_whose_steps_shorten_outward():
    layout = dendro(tree(150))
    radii = {level(layout, at): hypot(placed.x, placed.y) for at, placed in enumerate(layout)}
    assert sorted(radii) == [0, 1, 2, 3, 4, 5]
    assert (radii[0], radii[5]) == pytest.approx((0, 1))
    assert (np.diff([radii[n] for n in range(6)], 2) < 0).all()


def test_the_tree_spans_the_plane_and_no_nodes_meet():
    layout = dendro(tree(150))
    assert len({(placed.x > 0, placed.y > 0) for placed in layout[1:]}) == 4
    assert pdist([(placed.x, placed.y) for placed in layout]).min() > 0.08
