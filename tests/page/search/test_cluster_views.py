"""Sammon and Dendro, worked with a real pointer."""

from itertools import combinations

import pytest

from search_library import PYTHON_HITS
from search_steps import click_at, listed, middle, point_at, press, status

RED = "rgb(229, 52, 42)"


def part(driver, count):
    """The first circle or node with this many items."""
    return driver.page.locator(f"[data-part][aria-label$=', {count} items'] > circle").first


def hover(driver, count):
    point_at(driver, middle(part(driver, count)))
    return driver.page.locator(".popup")


def painted(driver, selector, style):
    script = f"shapes => shapes.map(shape => getComputedStyle(shape).{style})"
    return driver.page.locator(selector).evaluate_all(script)


@pytest.fixture
def sammon(python):
    python.show("sammon")
    return python


@pytest.fixture
def dendro(python):
    python.show("dendro")
    return python


def test_circles_are_sized_by_count(sammon):
    large, small = (part(sammon, count).bounding_box()["width"] for count in (15, 6))
    assert (large / small) ** 2 == pytest.approx(15 / 6, rel=0.05)


def test_the_popup_has_the_count_and_four_keywords_and_goes_when_the_pointer_does(sammon):
    popup = hover(sammon, 10)
    keywords = popup.locator("p").text_content().split(", ")
    assert (len(keywords), keywords[0]) == (4, "snake")
    point_at(sammon, 0j)
    popup.wait_for(state="hidden")


@pytest.mark.parametrize("view", ["sammon", "dendro"])
def test_the_count_lists_a_part_and_ticked_keywords_filter_it(python, view):
    python.show(view)
    hover(python, 10).get_by_role("button", name="10 items").click()
    assert len(listed(python)) == 10
    table = python.page.locator(".keyword-table")
    assert table.locator("label").first.text_content() == "snake10"
    table.get_by_label("terrarium").check()
    assert len(listed(python)) == 4
    table.get_by_label("jungle").check()
    assert listed(python) == ["A python snake and its terrarium and jungle"]


def test_selected_clusters_are_flagged_in_every_view_and_drilled_into_together(sammon):
    hover(sammon, 10).get_by_role("button", name="Select").click()
    for view in ("dendro", "sammon"):
        sammon.show(view)
        assert sammon.page.locator(".flag:visible").count() == 1
    assert sammon.page.locator("#details h2").first.text_content() == "10 items selected"
    hover(sammon, 6)
    press(sammon, "Drill down", ".popup")
    assert status(sammon) == "16 hits · level 2"
    assert len({tuple(row["group"]) for row in sammon.items()}) > 1
    assert not any("programming" in title for title in listed(sammon))


def test_back_breadcrumbs_and_the_browsers_buttons_climb_the_stack(sammon):
    page = sammon.page
    assert page.get_by_role("button", name="Back", exact=True).is_disabled()
    sammon.job(part(sammon, 15).dblclick)
    sammon.job(page.locator("[data-part] > circle").first.dblclick)
    deepest = status(sammon)
    assert deepest.endswith("level 3")
    sammon.job(page.go_back)
    assert status(sammon) == "15 hits · level 2"
    sammon.job(page.go_forward)
    assert status(sammon) == deepest
    press(sammon, "Back")
    assert status(sammon) == "15 hits · level 2"
    sammon.show("radial")
    assert status(sammon) == "15 hits · level 2"
    press(sammon, "python", ".crumbs")
    assert status(sammon) == f"{PYTHON_HITS} hits · level 1"


def test_a_change_of_level_is_animated_unless_motion_is_reduced(sammon):
    page = sammon.page
    page.evaluate("""() => {
      const animate = Element.prototype.animate;
      window.animated = 0;
      Element.prototype.animate = function (...given) {
        animated++;
        return animate.apply(this, given);
      };
    }""")
    sammon.job(part(sammon, 15).dblclick)
    assert page.evaluate("animated") == 0
    page.emulate_media(reduced_motion="no-preference")
    press(sammon, "Back")
    page.emulate_media(reduced_motion="reduce")
    assert page.evaluate("animated") == 2
    page.wait_for_function("() => document.querySelectorAll('.sheet > svg').length === 1")


def test_the_keyboard_reaches_a_cluster(sammon):
    sammon.page.locator("[data-part]").nth(1).focus()
    sammon.page.keyboard.press("Enter")
    press(sammon, "Drill down", "#results")
    assert status(sammon) == "10 hits · level 2"


def test_documents_and_sub_clusters_differ_in_colour_and_every_tip_has_a_label(dendro):
    documents, clusters = (painted(dendro, kind, "fill") for kind in (".document", ".subcluster"))
    assert documents
    assert clusters
    assert not set(documents) & set(clusters)
    assert dendro.page.locator(".sheet .label").count() == len(documents) + len(clusters)


def test_hovering_a_node_lights_its_subtree_and_nothing_else(dendro):
    (plain,) = set(painted(dendro, ".branch", "stroke"))
    hover(dendro, 10)
    number = part(dendro, 10).locator("..").get_attribute("data-part")
    subtree = f".subtree:has(> [data-part='{number}'])"
    lit = painted(dendro, f"{subtree} .branch", "stroke")
    assert lit
    assert plain not in lit
    assert painted(dendro, ".branch", "stroke").count(plain) + len(lit) == len(
        painted(dendro, ".branch", "stroke")
    )
    assert set(painted(dendro, f"{subtree} .document", "fill")) == {RED}


def test_drilling_down_makes_the_node_the_root(dendro):
    hover(dendro, 10)
    press(dendro, "Drill down", ".popup")
    assert abs(middle(part(dendro, 10)) - middle(dendro.page.locator(".sheet"))) < 1
    click_at(dendro, middle(part(dendro, 10)))
    assert len(listed(dendro)) == 10


@pytest.mark.parametrize("view", ["sammon", "dendro", "radial"])
@pytest.mark.parametrize("size", [(1440, 900), (390, 844)])
def test_labels_never_collide(python, view, size):
    python.page.set_viewport_size({"width": size[0], "height": size[1]})
    press(python, "Clear")
    python.show(view)
    script = "labels => labels.map(label => label.getBoundingClientRect().toJSON())"
    boxes = python.page.locator(".sheet .label").evaluate_all(script)
    python.page.set_viewport_size({"width": 1440, "height": 900})
    assert len(boxes) >= 3
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert min(across, down) < 3.5  # a line's box is taller than its letters
