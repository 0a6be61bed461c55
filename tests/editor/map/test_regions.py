import re
from random import Random

import numpy as np
import pytest

from scattered_map import scattered, surveyed
from shoal.editor.commands import groups
from shoal.editor.map.outline import loops
from shoal.model.cards import Card
from shoal.model.library import Changes
from small_library import small_library

CORNER = 2.1  # how far a card's rounded corner lies inside its box


def polygons(outline):
    """Path data as points, eight to a curve."""
    for loop in outline.split("Z")[:-1]:
        points = []
        for command, numbers in re.findall(r"([MLQ])([-\d ]+)", loop):
            given = [complex(*pair) for pair in np.reshape([*map(int, numbers.split())], (-1, 2))]
            if command == "Q":
                t = np.linspace(0, 1, 9)[1:]
                given = (1 - t) ** 2 * points[-1] + 2 * t * (1 - t) * given[0] + t**2 * given[1]
            points += list(given)
        yield np.array(points)


def winding(outline, card):
    """Around each of the card's corners: 1 inside the outline, and 0 outside."""
    xs, ys = (
        (card.x + CORNER, card.x + card.width - CORNER),
        (card.y + CORNER, card.y + card.height - CORNER),
    )
    corners = np.array([complex(x, y) for x in xs for y in ys])[:, None]
    turns = sum(
        np.angle((np.roll(p, -1) - corners) / (p - corners)).sum(1) for p in polygons(outline)
    )
    return set(np.rint(turns / (2 * np.pi)).astype(int).tolist())


def described(atlas):
    regions = (r for top in atlas.continents.values() for r in top.walk(lambda _: True))
    return [(region.path, region.outline, region.anchor) for region in regions]


@pytest.mark.parametrize("seed", range(20))
def test_loops_enclose_exactly_their_blocks(seed):
    random = Random(seed)
    blocks = {(random.randrange(7), random.randrange(7)) for _ in range(35)}
    edges = [pair for loop in loops(blocks) for pair in zip(loop, loop[1:] + loop[:1], strict=True)]
    assert sum(a[0] * b[1] - b[0] * a[1] for a, b in edges) / 2 == len(blocks)


@pytest.mark.parametrize("seed", range(6))
def test_every_card_lies_wholly_inside_its_regions_and_outside_their_siblings(seed):
    store, atlas = surveyed(scattered(seed, tops=2, cards=40))
    for continent in atlas.continents.values():
        for region in continent.walk(lambda _: True):
            for key in store.tree.members(continent.group):
                is_member = region.group in store.tree.paths[store.tree.group_of(key)]
                assert winding(region.outline, store.library.cards[key]) == {int(is_member)}


def test_a_region_holds_its_subgroups_and_the_gap_between_them():
    library = small_library()
    library.cards["spelt"] = Card(0, 100)
    _, atlas = surveyed(library)
    assert atlas.continents["food"].blocks == {(0, 0), (1, 0), (2, 0)}
    assert atlas.path_at(850, 10) == ("food", "soup")
    assert atlas.path_at(0, 5000) == ()


def test_an_atlas_that_followed_changes_equals_a_fresh_one():
    store, atlas = surveyed(small_library())
    for changes in (
        Changes(cards={"moon": Card(0, 2000)}),
        Changes(folders=groups.move_group(store.library, "soup", "sky").folders),
        Changes(items={"rye": None}),
    ):
        before = described(atlas)
        store.commit(changes)
        assert before != described(atlas) == described(surveyed(store.library)[1])


def test_catching_up_in_steps_gives_the_same_land(monkeypatch):
    def land(atlas):
        regions = (r for top in atlas.continents.values() for r in top.walk(lambda _: True))
        return {region.path: region.outline for region in regions}

    monkeypatch.setattr("shoal.editor.map.atlas.STEP", 40)
    (_, stepwise), (_, at_once) = (surveyed(scattered(6, tops=3, cards=100)) for _ in range(2))
    assert sum(1 for _ in iter(stepwise.catch_up, True)) > 10
    assert land(stepwise) == land(at_once)
