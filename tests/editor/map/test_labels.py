from itertools import combinations

import pytest

from scattered_map import scattered, surveyed
from shoal.editor.camera import Camera
from shoal.editor.map.labels import LabelLayout, Role, regions_in_view, signposts
from shoal.model.geometry import Box, bounds, overlap


def measure(wording):
    return 0.6 * wording.size * min(len(wording.text), 16), 1.4 * wording.size


def laid_out(store, atlas, camera, frame=None):
    layout, regions = LabelLayout(store, camera, measure, frame), regions_in_view(atlas, camera)
    list(layout.add_names(regions))
    list(layout.add_titles(regions, lambda _: True))
    return layout.labels


@pytest.mark.parametrize("zoom", [0.02, 0.05, 0.1, 0.2, 0.35])
def test_labels_never_collide(zoom):
    camera = Camera(4000, 3000, zoom, width=1400, height=900)
    labels = laid_out(*surveyed(scattered(1, tops=8, cards=150)), camera)
    assert len(labels) >= 8
    assert not any(overlap(a.box(camera), b.box(camera)) for a, b in combinations(labels, 2))


def test_every_top_group_has_its_whole_name_on_a_phone():
    store, atlas = surveyed(scattered(2, tops=20, cards=60))
    camera = Camera(width=390, height=700)
    camera.fit(bounds(continent.box for continent in atlas.continents.values()))
    boxes = [label.box(camera) for label in laid_out(store, atlas, camera, Box(0, 0, 390, 700))]
    assert len(boxes) == 20
    assert all(0 <= box.x <= 390 - box.width for box in boxes)


def test_a_pan_leaves_the_labels_where_they_were():
    store, atlas = surveyed(scattered(3, tops=8, cards=150))
    first, second = (
        laid_out(store, atlas, Camera(x, 3000, 0.2, width=1400, height=900)) for x in (4000, 4400)
    )
    middle = [label for label in first if abs(label.anchor[0] - 4200) < 2000]
    assert middle and set(middle) <= set(second)


def test_landmarks_are_the_most_central_titles():
    store, atlas = surveyed(scattered(4, tops=1, cards=200))
    labels = laid_out(store, atlas, Camera(1200, 1200, 0.3, width=1400, height=900))
    titles = [label for label in labels if label.wording.role == Role.TITLE]
    assert titles
    for label in titles:
        cards, key = store.library.cards, label.wording.text.split()[-1]
        ranks = [cards[member].centrality for member in store.tree.members(label.group)]
        assert cards[key].centrality >= sorted(ranks)[len(ranks) // 3]


def test_a_signpost_stands_in_its_own_region_and_on_no_card():
    _, atlas = surveyed(scattered(5, tops=1, cards=150))
    regions = list(atlas.continents["top0"].walk(lambda _: True))
    posts = list(signposts(atlas, regions))
    assert len({cell for _, cell in posts}) == len(regions)
    for region, cell in posts:
        assert region.group in atlas.path_at(cell.x, cell.y)
        assert not atlas.index.within(cell)
