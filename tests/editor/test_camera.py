import pytest

from shoal.editor.camera import MOST_ZOOM, Camera
from shoal.model.geometry import Box


@pytest.mark.parametrize("factor", [0.001, 0.5, 2, 1000])
def test_zooming_holds_the_point_under_the_pointer_within_limits(factor):
    camera = Camera(40, -7, 0.5, 0.1, 800, 600)
    held = camera.to_board(100, 500)
    camera.zoom_at(100, 500, factor)
    assert camera.to_screen(*held) == pytest.approx((100, 500))
    assert camera.zoom == min(max(0.5 * factor, 0.1), MOST_ZOOM)


def test_fit_shows_all_of_a_box_and_never_magnifies():
    camera = Camera(width=800, height=600)
    camera.fit(Box(-5000, 100, 9000, 2000))
    assert camera.view.x < -5000 < 4000 < camera.view.x + camera.view.width < 4500
    camera.fit(Box(0, 0, 10, 10))
    assert camera.zoom == 1
