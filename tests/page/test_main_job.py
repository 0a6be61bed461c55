from itertools import combinations
from random import Random

import pytest
from playwright.sync_api import expect

from shoal.bench.inputs import Inventor, bookmark_file
from shoal.model.geometry import Box, overlap
from working import (
    BAGELS,
    BOOKMARKS,
    COUNT,
    bookmarks,
    button,
    by_title,
    choose,
    middle,
    row,
    select_item,
    settle,
)

DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.querySelector("#stage").dispatchEvent(
    new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


def test_bookmarks_become_a_map_that_stays_put_and_tidy_folders(launch, site):
    app, requests = launch(), []
    app.page.context.on("request", lambda request: requests.append(request.url))
    app.add(BOOKMARKS)
    expect(app.page.locator("#notices")).to_contain_text(f"{COUNT} read: {COUNT} added")
    expect(app.page.locator("#saved")).to_have_text("Saved")
    first = by_title(app)
    assert first[BAGELS]["group"][0] == first["Ciabatta with a wet dough"]["group"][0]
    assert 8 <= len({item["group"][0] for item in first.values() if item["group"]}) <= 25

    app.open()
    assert by_title(app) == first
    app.job(lambda: app.page.evaluate(DROP, bookmarks("Baking rye bread from sourdough")))
    later = by_title(app)
    assert {title: later[title] for title in first} == first
    assert later["Baking rye bread from sourdough"]["group"][0] == first[BAGELS]["group"][0]
    boxes = [Box(**item["card"]) for item in later.values()]
    assert not any(overlap(a, b) for a, b in combinations(boxes, 2))

    other = launch()
    other.add(app.export("bookmarks"))
    for title, item in by_title(other).items():
        assert item["folder"] == later[title]["group"]
        assert all(item[field] == later[title][field] for field in ("url", "date", "tags", "text"))
    assert all(url.startswith((site, "blob:", "data:")) for url in requests)


def test_the_same_bookmarks_in_another_order_give_the_same_map(launch):
    name, content = bookmark_file(Inventor().links(500))
    head, *links = content.decode().rpartition("</DL>")[0].split("<DT>")
    maps = []
    for order in (links, Random(1).sample(links, len(links))):
        (app := launch()).add((name, "<DT>".join([head, *order]) + "</DL>"))
        maps.append({item["url"]: (item["group"], item["card"]) for item in app.items()})
    assert maps[0] == maps[1]


def test_a_bad_file_is_explained_and_changes_nothing(app):
    app.add(bookmarks("Only one"))
    before = app.items()
    for content, cause in [(b"", "empty"), (BOOKMARKS.read_bytes()[:9000], "cut short")]:
        app.add(("bad.html", content))
        expect(app.page.locator("#notices")).to_contain_text(cause)
        assert app.items() == before


def test_cancel_leaves_the_library_as_it_was_and_the_page_working(app):
    app.add(bookmarks("Only one"))
    app.page.set_input_files("#import", app.write(*bookmark_file(Inventor().links(40_000))))
    app.page.click("#cancel")
    app.wait()
    assert list(by_title(app)) == ["Only one"]
    app.add(bookmarks("Another", name="b.html"))
    assert by_title(app).keys() == {"Only one", "Another"}


def test_the_sample_never_mixes_with_the_persons_own_library(app):
    app.open_sample()
    assert BAGELS in by_title(app)
    app.add(bookmarks("Mine"))
    assert list(by_title(app)) == ["Mine"]
    app.open()
    assert list(by_title(app)) == ["Mine"]


def test_the_outline_the_canvas_and_the_details_follow_each_other(app):
    app.add(BOOKMARKS)
    page, item = app.page, by_title(app)[BAGELS]
    select_item(app, item)
    expect(page.locator("#details h2 a")).to_have_attribute("href", item["url"])
    page.keyboard.press("Escape")
    expect(page.locator("#details h2")).to_have_text("Library")
    page.mouse.click(*middle(app))
    expect(row(app, BAGELS, "item")).to_have_attribute("aria-selected", "true")
    page.context.route(item["url"], lambda route: route.fulfill(body="Bagels"))
    with page.context.expect_page() as opened:
        page.mouse.dblclick(*middle(app))
    opened.value.wait_for_url(item["url"])


@pytest.mark.parametrize("gesture", ["drag", "wheel", "pinch"])
def test_the_camera_follows_a_gesture_and_fit_brings_it_back(launch, gesture):
    app = launch(has_touch=True, device_scale_factor=2)
    app.add(BOOKMARKS)
    page, (x, y) = app.page, middle(app)
    assert page.evaluate("board.width / board.clientWidth") == 2
    picture = lambda: settle(app) or page.evaluate("board.toDataURL()")  # noqa: E731
    fitted = picture()
    if gesture == "drag":
        page.mouse.move(300, 70)
        page.mouse.down()
        page.mouse.move(x, y, steps=4)
        page.mouse.up()
    elif gesture == "wheel":
        page.mouse.move(x, y)
        page.keyboard.down("Control")
        page.mouse.wheel(0, -100)
        page.keyboard.up("Control")
    else:
        touch = page.context.new_cdp_session(page)
        for kind, span in (("touchStart", 30), ("touchMove", 60), ("touchEnd", 0)):
            points = [{"x": x + side * span, "y": y} for side in (-1, 1) if span]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert picture() != fitted
    button(app, "Show everything").click()
    page.wait_for_function("fitted => board.toDataURL() === fitted", arg=fitted)


def test_markup_in_a_title_stays_text(app):
    app.add(bookmarks("&lt;img src=x onerror=alert(1)&gt;&lt;b&gt;bold"))
    (item,) = app.items()
    select_item(app, item)
    expect(app.page.locator("#details h2")).to_have_text("<img src=x onerror=alert(1)><b>bold")
    assert app.page.locator("#outline :is(img, b), #details h2 :is(img, b)").count() == 0


def test_a_file_dropped_while_the_page_loads_is_imported(launch):
    drop = """addEventListener("DOMContentLoaded", () => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["https://e.example/rye Rye loaf"], "links.txt"));
      document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    })"""
    assert list(by_title(launch(before=drop))) == ["Rye loaf"]


def test_the_way_back_offers_the_extension_by_its_zip_or_else_by_its_command(app):
    app.page.route("**/shoal-extension-chromium.zip", lambda route: route.fulfill(body=b"PK"))
    app.add(bookmarks("Only one"))
    choose(app, "Export", "Preview the folders…")
    app.page.get_by_text("Shoal is also an extension.").click()
    ways = app.page.locator(".extension-offer li")
    expect(ways.first.locator("a")).to_have_attribute("download", "shoal-extension-chromium.zip")
    expect(ways.last).to_contain_text("python3 build.py extension --browser firefox")
