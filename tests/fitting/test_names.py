import asyncio

import numpy as np
from msgspec import json

from local_host import DATA
from shoal.fitting.names import (
    Cases,
    Judged,
    LinkReader,
    SavedLink,
    fit,
    fit_names,
    name_cases,
    truth_cases,
)
from shoal.groups.names.weights import NameWeights
from topic_library import on, topic_of

SHIPPED = json.decode((DATA / "name-weights.json").read_bytes(), type=NameWeights)
NAMES = {
    "bread": ["Baking", "Dough"],
    "space": ["Astronomy", "Telescope"],
    "guitar": ["Music", "Chords"],
    "money": ["Finance", "Savings"],
}


def test_a_fit_finds_the_weights_that_made_the_labels():
    dice = np.random.default_rng(0)

    def cases():
        signs = {"for": dice.normal(size=3000), "idle": dice.normal(size=3000)}
        return Cases(signs, 1 * (dice.random(3000) < 1 / (1 + np.exp(1 - 2 * signs["for"]))))

    found = fit("Test", [cases() for _ in range(4)])
    np.testing.assert_allclose([found.bias, *found.weights.values()], [-1, 2, 0], atol=0.12)


def test_the_direction_of_good_names_is_found():
    dice = np.random.default_rng(0)
    vectors = dice.normal(size=(800, 3))
    parts = np.split(1 * (vectors[:, 1] + dice.normal(size=800) > 0), 4)
    weights, direction = fit_names([Cases({"idle": dice.random(200)}, p) for p in parts], vectors)
    assert np.argmax(np.abs(direction)) == 1
    assert 0.7 < weights.weights["meaning"] * np.sign(direction[1]) < 1.3


def test_the_shipped_weights_are_for_these_signs_and_rank_true_names_first():
    items = on(*NAMES)
    every = {name for names in NAMES.values() for name in names}
    true = {each.id: NAMES[topic_of(each.id)] for each in items}
    verdicts = {key: Judged(key, own, sorted(every - set(own))) for key, own in true.items()}
    links = [SavedLink(each.id, each.title, "") for each in items]
    found = asyncio.run(truth_cases(LinkReader(DATA), links, verdicts))
    for cases, model in zip(found, (SHIPPED.heading_is_true, SHIPPED.phrase_is_true), strict=True):
        assert cases.signs.keys() == model.weights.keys()
        chances = model(cases.signs)
        assert chances[cases.labels == 1].mean() > 3 * chances[cases.labels == 0].mean()


def test_each_labelled_phrase_is_one_case():
    labels = {"sourdough": 1, "telescope": 1, "nowhere": 0}
    cases, vectors = asyncio.run(name_cases(LinkReader(DATA), on(*NAMES), labels))
    assert labels == {"nowhere": 0}
    assert cases.signs.keys() | {"meaning"} == SHIPPED.phrase_is_name.weights.keys()
    assert vectors.shape == (2, len(SHIPPED.name_direction))
