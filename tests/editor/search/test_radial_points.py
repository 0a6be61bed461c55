from cmath import phase
from math import atan, pi

import pytest

from shoal.editor.search.radial import Radial
from shoal.protocol.analysis import Keyword


@pytest.fixture
def radial():
    """Four keywords, at the top, the right, the bottom and the left."""
    return Radial(
        [
            Keyword("top", 4, (0, 1), (2.0, 3.0)),
            Keyword("right", 3, (1, 2), (4.0, 1.0)),
            Keyword("bottom", 2, (4,), (1.0,)),
            Keyword("left", 1, tuple(range(10, 400)), (1.0,) * 390),
        ]
    )


def test_a_document_is_at_its_unit_vectors_sum_through_the_arctangent(radial):
    assert radial.positions()[1] == pytest.approx((0.8 - 0.6j) * atan(2) / (pi / 2))


def test_documents_without_a_keyword_are_left_out(radial):
    assert 3 not in radial.positions()
    assert radial.placed == 394


def test_documents_follow_a_keyword_and_no_others_move(radial):
    before = radial.positions()
    radial.move(1, 1.5)
    after = radial.positions()
    assert (
        {hit for hit in before if before[hit] != after[hit]} == {1, 2} == set(radial.positions(1))
    )
    assert after[2].real > before[2].real


def test_the_projection_keeps_documents_inside_and_apart(radial):
    radial.move(3, -50)
    radial.zoom(20)
    points = radial.positions().values()
    assert max(map(abs, points)) < 1
    assert len(set(points)) == len(points)


def test_without_the_projection_a_document_can_leave_the_circle(radial):
    radial.is_projected = False
    radial.move(1, 3)
    assert abs(radial.positions()[2]) > 1


def test_a_locked_keyword_only_goes_round(radial):
    radial.is_radius_locked = True
    radial.move(0, 3 + 4j)
    assert radial.anchors[0] == pytest.approx(0.6 + 0.8j)


def test_a_dropped_keyword_comes_back_in_the_widest_gap(radial):
    radial.toggle(1)
    assert 2 not in radial.positions()
    radial.toggle(1)
    assert phase(radial.anchors[1]) == pytest.approx(0)


def test_twelve_keywords_start_on_the_circle():
    assert list(Radial([Keyword("k", 1, (n,), (1.0,)) for n in range(30)]).anchors) == [*range(12)]
