import pytest
from playwright.sync_api import expect

from shoal.site.downloads import node_modules
from working import BAGELS, BOOKMARKS, button, by_title, choose, row, select_item, settle, submit

SERIOUS = """async () => (await axe.run()).violations
  .filter(({impact}) => ["serious", "critical"].includes(impact))
  .map(({id, nodes}) => `${id}: ${nodes.slice(0, 3).map(({html}) => html.slice(0, 160))}`)"""


def assert_accessible(app):
    app.wait()
    settle(app)
    assert app.page.evaluate(SERIOUS) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_serious_fault(launch, scheme):
    app = launch(color_scheme=scheme)
    page = app.page
    page.evaluate((node_modules() / "axe-core" / "axe.min.js").read_text("utf-8"))
    assert_accessible(app)
    app.open_sample()
    assert_accessible(app)
    select_item(app, by_title(app)[BAGELS])
    assert_accessible(app)
    for menu in ("Add", "Organise", "Export", "More"):
        entries = page.locator(f"#menu-{menu.lower()} > button").all_text_contents()
        for entry in (text for text in entries if text.endswith("…") and "Back up" not in text):
            choose(app, menu, entry)
            assert_accessible(app)
            page.keyboard.press("Escape")
    for tab in page.locator("#tabs button").all():
        tab.click()
        assert_accessible(app)
    app.search("bread")
    for view in ("list", "sammon", "dendro", "radial", "collage"):
        app.show(view)
        assert_accessible(app)


def test_a_phone_can_import_browse_and_correct(launch):
    app = launch(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    page = app.page
    app.add(BOOKMARKS)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.locator("#board").bounding_box()["width"] == 390
    button(app, "Outline").tap()
    row(app, name := by_title(app)[BAGELS]["group"][0]).tap()
    button(app, "Outline").tap()
    expect(page.locator("#details")).to_contain_text(name)
    button(app, "Rename").tap()
    submit(app, "Oven")
    assert by_title(app)[BAGELS]["group"][0] == "Oven"


def test_panels_make_way_while_the_window_is_narrow_and_come_back_as_they_were(app):
    page = app.page
    page.click("[aria-controls=details]")
    page.set_viewport_size({"width": 390, "height": 844})
    expect(page.locator("#sidebar")).to_be_hidden()
    page.set_viewport_size({"width": 844, "height": 390})
    expect(page.locator("#sidebar")).to_be_visible()
    expect(page.locator("#details")).to_be_hidden()
