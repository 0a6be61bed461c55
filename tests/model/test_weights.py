from random import Random

from shoal.model.weights import DEFAULT_WEIGHTS, FEATURES, move_divider, set_weight


def test_weights_sum_to_100_under_any_edits():
    random, weights = Random(0), DEFAULT_WEIGHTS
    for _ in range(5000):
        assert (len(weights), sum(weights)) == (len(FEATURES), 100)
        assert min(weights) >= 0
        edit, choices = random.choice(
            [(move_divider, len(FEATURES) - 1), (set_weight, len(FEATURES))]
        )
        weights = edit(weights, random.randrange(choices), random.randint(-20, 120))


def test_a_divider_trades_between_its_two_sectors_until_it_meets_another():
    assert move_divider((50, 20, 30), 0, 60) == (60, 10, 30)
    assert move_divider((50, 20, 30), 0, 80) == (80, 0, 20)


def test_setting_one_weight_keeps_the_proportions_of_the_others():
    assert set_weight((50, 20, 30), 0, 75) == (75, 10, 15)


def test_a_weight_that_was_100_gives_back_to_all_the_others():
    assert min(set_weight(set_weight(DEFAULT_WEIGHTS, 2, 100), 2, 4)) > 0
