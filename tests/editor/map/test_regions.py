from itertools import combinations
from random import Random

import pytest

from shoal.editor.commands import groups
from shoal.editor.map.labels import levels, place_labels
from shoal.editor.map.outline import loops
from shoal.editor.map.regions import Atlas, Region
from shoal.editor.store import Store
from shoal.model.cards import Card
from shoal.model.geometry import Box, overlap
from shoal.model.library import Changes
from small_library import small_library


def surveyed(library):
    store = Store()
    atlas = Atlas(store)
    store.load(library)
    return store, atlas


@pytest.mark.parametrize("seed", range(20))
def test_borders_enclose_exactly_their_blocks(seed):
    random = Random(seed)
    blocks = {(random.randrange(7), random.randrange(7)) for _ in range(35)}
    edges = [pair for loop in loops(blocks) for pair in zip(loop, loop[1:] + loop[:1], strict=True)]
    assert sum(a[0] * b[1] - b[0] * a[1] for a, b in edges) / 2 == len(blocks)


def test_a_region_holds_its_subgroups_and_the_gap_between_them():
    library = small_library()
    library.cards["spelt"] = Card(0, 100)
    _, atlas = surveyed(library)
    assert atlas.regions["food"].blocks == {(0, 0), (1, 0), (2, 0)}
    assert atlas.path_at(850, 10) == ("food", "soup")
    assert atlas.path_at(0, 5000) == ()


def test_an_atlas_that_followed_changes_equals_a_fresh_one():
    store, atlas = surveyed(small_library())
    for changes in (
        Changes(cards={"moon": Card(0, 2000)}),
        Changes(groups=groups.move_group(store.library, "soup", "sky").groups),
        Changes(items={"rye": None}),
    ):
        before = atlas.regions
        store.commit(changes)
        assert before != atlas.regions == surveyed(store.library)[1].regions


@pytest.mark.parametrize("seed", range(10))
def test_names_never_collide_at_any_zoom_and_all_show_in_the_end(seed):
    random = Random(seed)
    places = random.sample([(x, y) for x in range(30) for y in range(30)], 80)
    paths = [(f"{n}",) if n < 40 else ("0", f"{n}") for n in range(80)]
    regions = [Region(path, frozenset([place])) for path, place in zip(paths, places, strict=True)]
    for level in levels(regions, 0.05):
        labels = place_labels(level, lambda region: (40 + 2 * int(region.group), 18))
        for zoom in (level.least_zoom + 0.01 * 1.3**step for step in range(18)):
            shown = [
                Box(x * zoom - label.width / 2, y * zoom, label.width, label.height)
                for label in labels
                for x, y in [label.region.anchor]
                if label.least_zoom <= zoom
            ]
            assert not any(overlap(a, b) for a, b in combinations(shown, 2))
        assert len(shown) == len(level.regions)
