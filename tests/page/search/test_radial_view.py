"""Radial, worked with a real pointer."""

import re
from cmath import phase

import pytest

from search_library import PYTHON_HITS
from search_steps import click_at, listed, middle, point_at, press


@pytest.fixture
def radial(python):
    python.show("radial")
    return python


def handle(driver, word):
    return middle(driver.page.locator(f"[data-anchor][aria-label={word}] > circle").first)


def dots(driver, layer=".dots"):
    driver.page.evaluate("() => new Promise(requestAnimationFrame)")
    box = driver.page.locator(".sheet").bounding_box()
    paths = driver.page.locator(f"{layer} path").evaluate_all(
        "all => all.map(p => p.getAttribute('d'))"
    )
    places = re.findall(r"M(\S+) (\S+?)h0", "".join(paths))
    return [complex(box["x"] + float(x), box["y"] + float(y)) for x, y in places]


def rim(driver):
    circle = driver.page.locator(".rim")
    return middle(circle), float(circle.get_attribute("r"))


def drag(driver, start, end):
    point_at(driver, start)
    driver.page.mouse.down()
    point_at(driver, end)
    driver.page.mouse.up()


def test_twelve_keywords_stand_on_the_rim_with_their_documents_inside(radial):
    centre, radius = rim(radial)
    handles = radial.page.locator("[data-anchor] > circle:first-child").all()
    assert [abs(middle(each) - centre) for each in handles] == pytest.approx([radius] * 12, abs=1)
    assert all(abs(dot - centre) < radius for dot in dots(radial))
    unplaced = PYTHON_HITS - len(dots(radial))
    assert f"{unplaced} of {PYTHON_HITS}" in radial.page.locator(".unplaced").text_content()


def test_a_document_shows_its_text_and_lights_its_keywords(radial):
    dot = dots(radial)[0]
    point_at(radial, dot)
    title = radial.page.locator(".popup b").text_content()
    click_at(radial, dot)
    labels = "all => all.map(each => each.getAttribute('aria-label'))"
    everything = radial.page.locator("[data-anchor]").evaluate_all(labels)
    lit = radial.page.locator("[data-anchor][aria-pressed=true]").evaluate_all(labels)
    assert lit == [word for word in everything if word in title] != []


def test_a_keyword_lights_its_documents(radial):
    click_at(radial, handle(radial, "snake"))
    assert len(dots(radial, ".lit")) == len(listed(radial)) == 10
    assert all("snake" in title for title in listed(radial))


def test_documents_follow_a_keyword_round_and_outward(radial):
    centre, _ = rim(radial)
    before, start = dots(radial), handle(radial, "snake")
    end = centre + (start - centre) * 1j * 1.12
    drag(radial, start, end)
    moves = [new - old for old, new in zip(before, dots(radial), strict=True) if new != old]
    assert abs(handle(radial, "snake") - end) < 2
    assert len(moves) == 10
    assert all((move / (end - start)).real > 0 for move in moves)


def test_a_keyword_follows_the_pointer_before_it_is_let_go(radial):
    centre, _ = rim(radial)
    before, start = dots(radial), handle(radial, "snake")
    point_at(radial, start)
    radial.page.mouse.down()
    point_at(radial, end := centre + (start - centre) * 1j * 1.12)
    during, held_at = dots(radial), handle(radial, "snake")
    radial.page.mouse.up()
    assert before != during == dots(radial)
    assert abs(held_at - end) < 2


def test_a_locked_keyword_stays_on_the_rim(radial):
    centre, radius = rim(radial)
    radial.page.get_by_label("Lock radius").check()
    drag(radial, handle(radial, "snake"), centre + complex(-300, 100))
    dots(radial)
    placed = handle(radial, "snake") - centre
    assert abs(placed) == pytest.approx(radius, abs=1)
    assert phase(placed) == pytest.approx(phase(-300 + 100j), abs=0.02)


def test_arranging_puts_keywords_that_share_documents_together(radial):
    centre, _ = rim(radial)
    drag(radial, handle(radial, "Monty"), 2 * centre - handle(radial, "comedy") + 40 + 40j)
    press(radial, "Arrange")
    apart = abs(handle(radial, "Monty") - handle(radial, "comedy"))
    assert apart < abs(handle(radial, "Monty") - handle(radial, "snake"))
    assert apart < 0.3 * rim(radial)[1] * 2**0.5


def test_the_two_lists_drop_and_add_keywords(radial):
    shown, more = (
        radial.page.get_by_role("group", name=n) for n in ("On the circle", "More keywords")
    )
    shown.get_by_text("snake").click()
    assert radial.page.locator("[data-anchor]").count() == 11
    more.get_by_text("snake").click()
    more.get_by_role("button").first.click()
    assert radial.page.locator("[data-anchor]").count() == 13


def test_zoom_changes_the_degree_of_projection(radial):
    centre, radius = rim(radial)
    before = dots(radial)
    radial.page.locator("#radial-controls").get_by_role("button", name="Zoom in").click()
    for old, new in zip(before, dots(radial), strict=True):
        assert abs(old - centre) - 0.2 < abs(new - centre) < radius
    assert dots(radial) != before
    radial.page.locator("#radial-controls").get_by_role("button", name="Zoom out").click()
    assert dots(radial) == before


def test_the_switches_for_grid_rim_and_projection(radial):
    page, before = radial.page, dots(radial)
    page.get_by_label("Grid").check()
    assert page.locator(".grid circle").count() == 4
    page.get_by_label("Rim", exact=True).uncheck()
    assert page.locator(".rim").count() == 0
    page.get_by_label("Projection").uncheck()
    assert dots(radial) != before
