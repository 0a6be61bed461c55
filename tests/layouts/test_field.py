from math import sqrt
from random import Random

import numpy as np
import pytest
from scipy.ndimage import gaussian_filter

from shoal.layouts import field
from shoal.layouts.grid import Grid, cell_boxes, footprint_sums


def test_pair_similarity_is_the_weighted_sum_of_features():
    features = np.array([[1.0, 0.0], [0.5, 0.2]])
    assert field.pair_similarity(np.array([0.25, 0.75]), features) == pytest.approx([0.625, 0.15])


def test_the_published_equations_cell_by_cell():
    # A and B are related to the new card by 0.6 and 0.2, and Z is not at all.
    #   A  A+B  .  .  .
    #   .   .   .  .  Z
    grid = Grid(2, 5, np.array([[0, 0, 2, 1], [1, 0, 2, 1], [4, 1, 5, 2]]))
    similarity = np.array([0.6, 0.2, 0.0])
    assert grid.total(similarity) == pytest.approx(
        np.array([[0.6, 0.8, 0, 0, 0], [0] * 5])
    )  # Eq. 2

    def rim(across):  # Eq. 3: the centre lies between the rows, over the third column
        return 0.1 * sqrt(across**2 + 0.25) / sqrt(4.25)

    def raised(distance, elements):  # Eq. 4
        return 1.5 - 0.5 ** (distance / elements)

    def damped(distance, elements):  # Eq. 5
        return 0.5 ** (distance / elements)

    def kept(distance):  # Eq. 6 for an empty cell near Z: nO = oE = 1
        return 1 - 1 / distance

    expected = [
        [
            0.6 + damped(1, 3) * 0.8,
            0.8 + damped(1, 3) * 0.6,
            (rim(0) + raised(2, 1) * 0.6 + raised(1, 2) * 0.8) * kept(sqrt(5)),
            (rim(1) + raised(3, 1) * 0.6 + raised(2, 2) * 0.8) * kept(sqrt(2)),
            (rim(2) + raised(3, 2) * 0.8) * kept(1),
        ],
        [
            rim(2) + raised(1, 1) * 0.6 + raised(sqrt(2), 2) * 0.8,
            (rim(1) + raised(sqrt(2), 1) * 0.6 + raised(1, 2) * 0.8) * kept(3),
            (rim(0) + raised(sqrt(5), 1) * 0.6 + raised(sqrt(2), 2) * 0.8) * kept(2),
            (rim(1) + raised(sqrt(5), 2) * 0.8) * kept(1),
            0,
        ],
    ]
    assert field.as_published(grid, similarity) == pytest.approx(np.array(expected), abs=1e-6)


def test_a_pile_of_unrelated_cards_cannot_make_a_potential_negative():
    grid = Grid(1, 4, np.array([[0, 0, 1, 1]] * 3 + [[3, 0, 4, 1]]))
    assert field.as_published(grid, np.array([0, 0, 0, 1.0])).min() == 0


def test_related_cards_attract_and_unrelated_ones_repel():
    grid = Grid(9, 30, np.array([[3, 4, 5, 5], [25, 4, 27, 5]]))
    potential = field.related(grid, field.contrast(np.array([0.9, 0.1])), 2, 2)
    assert potential[4, 6] > 0 > potential[4, 23]


def test_a_batch_gets_the_fields_that_its_cards_would_get_alone():
    grid = Grid(6, 8, np.array([[0, 0, 2, 1], [5, 4, 6, 6], [3, 2, 4, 3]]))
    batch = np.array([[0.9, 0.1, 0.3], [0.0, 0.5, 0.2]])
    alone = [field.related(grid, field.contrast(row), 2, 1) for row in batch]
    assert field.related(grid, field.contrast(batch), 2, 1) == pytest.approx(
        np.array(alone), abs=1e-6
    )


def test_spreading_agrees_with_scipy():
    cells = np.random.default_rng(0).random((12, 17))
    expected = gaussian_filter(cells, (2.0, 1.5), mode="constant", truncate=8) * 2 * np.pi * 2 * 1.5
    assert field.spread(cells, 2.0, 1.5) == pytest.approx(expected, rel=0.02)


def test_unclustered_covers_the_least_weight_on_top():
    grid = Grid(1, 4, np.array([[0, 0, 2, 1], [2, 0, 4, 1], [0, 0, 2, 1]]))
    potential = field.unclustered(grid, np.array([0.1, 0.5, 0.9]))
    assert field.best_place(potential, np.zeros((1, 4), bool), (1, 2), Random(0)) == (0, 2)


def test_the_best_place_is_summed_over_the_footprint_and_avoids_barred_cells():
    potential = np.array([[9.0, 0, 5, 5, 1, 8]])
    barred = np.zeros((1, 6), bool)
    assert field.best_place(potential, barred, (1, 2), Random(0)) == (0, 2)
    barred[0, [0, 3]] = True
    assert field.best_place(potential, barred, (1, 2), Random(0)) == (0, 4)
    assert field.best_place(potential, barred, (1, 3), Random(0)) is None
    assert field.best_place(potential, barred, (2, 1), Random(0)) is None


def test_ties_fall_at_random_but_repeatably():
    flat, free = np.zeros((4, 4)), np.zeros((4, 4), bool)
    places = [field.best_place(flat, free, (1, 1), Random(seed)) for seed in [*range(20), 0]]
    assert len(set(places)) > 5
    assert places[0] == places[-1]


def test_a_card_off_the_grid_takes_every_cell_it_touches():
    assert cell_boxes(np.array([[-10.0, 50, 220, 50]]), 200, 100).tolist() == [[-1, 0, 2, 1]]
    assert footprint_sums(np.arange(6).reshape(2, 3), 2, 2).tolist() == [[8, 12]]
