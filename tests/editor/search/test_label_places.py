import random
from itertools import combinations

from shoal.editor.search.labels import Disc, Labels
from shoal.model.geometry import overlap


def test_labels_cover_no_disc_and_no_other_label_and_stay_in_the_frame():
    chance = random.Random(3)
    discs = [Disc(complex(chance.uniform(0, 600), chance.uniform(0, 400)), 9) for _ in range(60)]
    labels = Labels(600, 400, discs)
    boxes = [box for disc in discs if (box := labels.place(disc, 70, 15, 1))]
    assert len(boxes) > 30
    assert not any(overlap(a, b) for a, b in combinations(boxes, 2))
    assert not any(disc.touches(box) for disc in discs for box in boxes)
    assert all(0 <= box.x <= 530 and 0 <= box.y <= 385 for box in boxes)


def test_a_label_goes_where_it_is_wanted_if_there_is_room():
    disc = Disc(100 + 100j, 10)
    assert Labels(300, 300, [disc]).place(disc, 40, 10, -1) == (47, 95, 40, 10)


def test_a_popup_opens_on_the_side_where_it_hides_no_neighbour():
    own = Disc(400 + 300j, 40)
    neighbours = [Disc(own.centre + offset, 40) for offset in (-100, 100, 100j)]
    box = Labels(800, 600, [own, *neighbours]).least_hiding(own, 200, 70)
    assert not any(disc.touches(box) for disc in (own, *neighbours))
