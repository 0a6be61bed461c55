from itertools import combinations
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from msgspec.structs import replace
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from filing import put_filings, put_groups
from shoal.engine.groups.filing import Filing
from shoal.engine.map.cards import place_cards
from shoal.model.cards import CELL_HEIGHT, CELL_WIDTH, Card
from shoal.model.folders import UNSORTED, Folder
from shoal.model.library import Library
from shoal.numerics.arrays import unit_rows
from shoal.numerics.neighbours import nearest_neighbours


class World:
    """Items in made-up groups. "a.x" lies in "a", and "a1" and "a2" are related top groups."""

    def __init__(self, **sizes):
        self.library, self.vectors = Library(), {}
        self.add(**sizes)

    def add(self, **sizes):
        added = []
        for name, size in sizes.items():
            group = UNSORTED if name == "unsorted" else name
            top = name.partition("_")[0]
            if group:
                made = {group: Folder(group, parent=top), top: Folder(top)}
                put_groups(self.library, made | self.library.groups)
            topic = sum(direction(part) for part in (name[0], f"top {top}", f"leaf {name}"))
            for _ in range(size):
                added.append(item_id := f"{len(self.vectors):05}")
                self.vectors[item_id] = topic + direction(item_id)
                put_filings(self.library, {item_id: Filing(group)})
        return added

    def place(self):
        ids = sorted(self.vectors)
        vectors = unit_rows(np.array([self.vectors[item_id] for item_id in ids], np.float32))
        neighbours = nearest_neighbours(vectors, 20)
        neighbourhood = SimpleNamespace(diffused=vectors)
        library_index = SimpleNamespace(
            ids=ids, topical=vectors, neighbourhood=neighbourhood, neighbours=neighbours
        )
        before = dict(self.library.cards)
        changes = place_cards(library_index, self.library)
        self.library.apply(changes)
        assert changes.cards.keys() == set(ids) - before.keys()
        assert all(c.x % CELL_WIDTH == c.y % CELL_HEIGHT == 0 for c in changes.cards.values())
        low = np.array([(c.x, c.y) for c in self.library.cards.values()])
        high = low + [(c.width, c.height) for c in self.library.cards.values()]
        new = np.s_[len(before) :, None]
        assert (np.minimum(high[new], high) > np.maximum(low[new], low)).all(2).sum() == len(
            changes.cards
        )
        return self

    def members(self, prefix):
        return [i for i, filing in self.library.filings.items() if filing.group.startswith(prefix)]

    def points(self, prefix):
        return np.array(
            [(self.library.cards[i].x, self.library.cards[i].y) for i in self.members(prefix)]
        )

    def gap(self, first, second):
        return cdist(self.points(first), self.points(second)).min()

    def pieces(self, prefix):
        return connected_components(cdist(self.points(prefix), self.points(prefix)) < 570)[0]


def direction(name):
    return np.random.default_rng(list(name.encode())).normal(size=48)


SIZES = {"a1_x": 60, "a1_y": 45, "a1_z": 9, "b1": 70, "c1": 50, "a2": 40, "b2": 30, "c2": 12}


@pytest.mark.parametrize("count", [1, 2, 5, 30])
def test_a_few_cards_lie_close_together(count):
    assert np.ptp(World(a=count).place().points("a"), axis=0).max() <= 400 * count**0.5


def test_items_with_the_same_words_get_a_cell_each():
    world = World(a_x=20, a_y=20, unsorted=20)
    world.vectors = dict.fromkeys(world.vectors, direction("same"))
    assert len(set(world.place().library.cards.values())) == 60


def test_each_group_is_one_region_with_water_around_the_top_ones():
    world = World(**SIZES).place()
    assert [world.pieces(group) for group in world.library.groups] == [1] * 9
    assert (
        min(world.gap(*pair) for pair in combinations(["a1", "a2", "b1", "b2", "c1", "c2"], 2))
        >= 500
    )


def test_hundreds_of_small_top_groups_each_get_a_region_close_by():
    names = [f"g{number:03}" for number in range(500)]
    world = World(**{name: 2 + number % 3 for number, name in enumerate(names)}).place()
    assert {world.pieces(name) for name in names} == {1}
    assert np.ptp(world.points("g"), axis=0).max() < 30_000
    world.add(later=5)
    assert world.place().gap("later", "g") < 2000


def test_related_groups_lie_nearer_than_unrelated_ones():
    world = World(**{f"{family}{n}": 25 for family in "abcd" for n in range(3)}).place()
    gaps = {True: [], False: []}
    for first, second in combinations(world.library.groups, 2):
        gaps[first[0] == second[0]].append(world.gap(first, second))
    assert np.mean(gaps[True]) < 0.6 * np.mean(gaps[False])


def test_the_map_suits_a_wide_window():
    width, height = np.ptp(
        World(**{f"{c}1": 60 for c in "abcdefghijklmnop"}).place().points(""), axis=0
    )
    assert 1.0 < width / height < 1.7


def test_neighbouring_regions_differ_in_colour():
    world = World(**{f"{family}{n}": 20 for family in "abcdef" for n in range(5)}).place()
    for first, second in combinations(world.library.groups.values(), 2):
        assert first.colour != second.colour or world.gap(first.id, second.id) > 1200


def test_related_cards_are_neighbours_inside_a_group():
    world = World(a_x=20, a_y=20, a_z=20)
    kinds = np.array([filing.group for filing in world.library.filings.values()])
    put_filings(world.library, dict.fromkeys(world.library.filings, Filing("a")))
    points = world.place().points("a")
    nearest = cdist(points, points).argsort(axis=1)[:, 1:5]
    assert (kinds[nearest] == kinds[:, None]).mean() > 0.75


def test_the_layout_does_not_depend_on_the_order_of_the_tables():
    shuffled = World(**SIZES)
    library = shuffled.library
    tables = (
        dict(reversed(each.items())) for each in (library.items, library.folders, library.entries)
    )
    shuffled.library = Library(*tables)
    assert shuffled.place().library.cards == World(**SIZES).place().library.cards


def test_later_cards_join_their_subgroup():
    world = World(**SIZES).place()
    region = world.points("a1_y")
    cards = [world.library.cards[i] for i in (world.add(a1_y=15), world.place())[0]]
    assert cdist([(card.x, card.y) for card in cards], region).min(axis=1).max() <= 230


def test_a_new_group_settles_beside_its_relatives():
    world = World(a1=80, b1=80, c1=80).place()
    world.add(c2=30)
    world.place()
    assert world.pieces("c2") == 1
    assert 500 <= world.gap("c2", "c1") <= 1000


def test_a_group_that_is_split_off_gets_a_region():
    world = World(a_x=60, b=40).place()
    for item_id in world.members("a")[:25]:
        del world.library.cards[item_id]
        put_filings(world.library, {item_id: Filing("c")})
    put_groups(world.library, {"c": Folder("c")})
    assert world.place().pieces("c") == 1


def test_latched_cards_draw_their_groups_to_them():
    world = World(**SIZES)
    anchors = {"b1": (-9000, 130), "c1": (7000, 5000), "a2": (8500, 5000)}
    for group, (x, y) in anchors.items():
        world.library.cards[world.members(group)[0]] = Card(x, y, 500, 310, latched=True)
    world.place()
    for group, anchor in anchors.items():
        assert np.linalg.norm(world.points(group).mean(axis=0) - anchor) < 900


@pytest.mark.parametrize("seed", range(12))
def test_no_card_moves_or_is_covered_whatever_was_done_before(seed):
    random = Random(seed)
    world = World(a_x=random.randint(1, 9))
    for _ in range(4):
        cards = world.place().library.cards
        for item_id in random.sample(sorted(cards), min(5, len(cards))):
            reach = random.choice([300, 5000, 10**8])
            x, y = (random.randint(-reach, reach) for _ in "xy")
            cards[item_id] = replace(cards[item_id], x=x, y=y, width=random.randint(40, 1500))
        names = random.sample(["a", "a_x", "a_y", "b", "b_x", "c", "unsorted"], 3)
        world.add(**{name: random.choice([1, 3, 20, 150]) for name in names})
    assert len(world.place().library.cards) == len(world.vectors)


def test_like_topics_lie_side_by_side_in_a_top_group_and_face_each_other_across_the_water():
    sizes = {f"a1_{name}": 30 for name in "uvwxyz"} | {f"b1_{name}": 30 for name in "pqrs"}
    world = World(**sizes, c1=120, d1=120, e1=120)
    for pair in (("a1_u", "a1_z"), ("a1_x", "b1_q")):
        for item_id in (item_id for group in pair for item_id in world.members(group)):
            world.vectors[item_id] += 4 * direction(pair[0] + pair[1])
    world.place()
    assert world.gap("a1_u", "a1_z") <= 450
    assert world.gap("a1_x", "b1_q") <= 1000
