import json
import re
import struct
from base64 import b64encode
from itertools import combinations

import pytest
from playwright.sync_api import expect

from collage_world import TOPICS, make_item
from shoal.editor.camera import Camera
from shoal.editor.commands.collages import SIZES
from shoal.model.collages import Collage
from shoal.model.geometry import Box, bounds, centre, encloses, overlap

BOOKMARKS = (
    "<!DOCTYPE NETSCAPE-Bookmark-file-1><DL>"
    + "".join(
        f'<DT><A HREF="{item.url}">{item.title}</A>'
        for item in (make_item(topic, number) for topic in TOPICS for number in range(8))
    )
    + "</DL>"
)
DROP = """(board, [x, y, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.setData("text/plain", text);
  const drop = {dataTransfer, clientX: x, clientY: y, bubbles: true, cancelable: true};
  board.dispatchEvent(new DragEvent("drop", drop));
}"""

WIDE_SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4000 1000">
<path d="M0 0h500v500H0z" fill="#f00"/><path d="M3500 500h500v500h-500z" fill="#00f"/></svg>"""
DROP_PICTURE = """(board, svg) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([svg], "wide.svg"));
  const drop = {dataTransfer, clientX: 700, clientY: 400, bubbles: true, cancelable: true};
  board.dispatchEvent(new DragEvent("drop", drop));
}"""
COUNT_RED_AND_BLUE = """async png => {
  const bytes = Uint8Array.from(atob(png), letter => letter.charCodeAt());
  const image = await createImageBitmap(new Blob([bytes]));
  const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
  pen.drawImage(image, 0, 0);
  const pixels = new Uint32Array(pen.getImageData(0, 0, image.width, image.height).data.buffer);
  return [0xff0000ff, 0xffff0000].map(colour => pixels.filter(one => one === colour).length);
}"""


class Table:
    """A small collage, fitted to the window."""

    def __init__(self, app):
        self.app, self.page = app, app.page
        app.add(("bookmarks.html", BOOKMARKS))
        app.show("collage")
        app.job(lambda: self.page.get_by_label("Size").select_option("Small"))
        self.sheet = Collage("", "", columns=SIZES["Small"][0], rows=SIZES["Small"][1]).box

    def cards(self):
        cards = {row["title"] + str(row["url"]): Box(**row["card"]) for row in self.app.items()}
        frame = self.page.locator("#board").bounding_box()
        self.corner, self.camera = (
            (frame["x"], frame["y"]),
            Camera(width=frame["width"], height=frame["height"]),
        )
        self.camera.fit(bounds([self.sheet, *cards.values()]))
        return cards

    def screen(self, x, y):
        x, y = self.camera.to_screen(x, y)
        return x + self.corner[0], y + self.corner[1]

    def click(self, card):
        self.page.mouse.click(*self.screen(*centre(card)))

    def drag(self, start, end):
        self.page.mouse.move(*self.screen(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.screen(*end), steps=3)
        self.app.job(self.page.mouse.up)

    def press(self, name):
        self.app.job(self.page.get_by_role("button", name=name, exact=True).click)


@pytest.fixture
def table(app):
    return Table(app)


def test_it_opens_empty_then_steps_plays_and_is_kept(table):
    page = table.page
    assert table.cards() == {}
    table.press("One card")
    assert len(table.cards()) == 1
    table.app.job(lambda: page.get_by_label("Cards a second").select_option("5"))
    page.click("#play")
    expect(page.locator("#card-count")).to_have_text(
        re.compile(r"^([6-9]|\d\d) cards"), timeout=30_000
    )
    page.click("#play")
    cards = table.cards()
    table.app.open()
    table.app.show("collage")
    assert table.cards() == cards


def test_moving_resizing_latching_and_removing_can_be_undone(table):
    table.app.act("fill")
    key, card = min((filled := table.cards()).items())
    middle = centre(table.sheet)
    table.drag(centre(card), middle)
    moved = table.cards()[key]
    assert centre(moved) == pytest.approx(middle, abs=4)
    right, bottom = moved.x + moved.width, moved.y + moved.height
    table.drag((right, bottom), (right + 60, bottom + 40))
    assert table.cards()[key].width == pytest.approx(card.width + 60, abs=4)
    table.app.press("Delete")
    assert key not in table.cards()
    for _ in range(3):
        table.app.press("Control+z")
    assert table.cards() == filled
    table.click(card)
    table.press("Latch")
    table.app.act("recluster")
    assert table.cards()[key] == card
    assert table.cards() != filled
    table.app.press("Control+z")
    assert table.cards() == filled


def test_a_note_is_written_in_place_with_an_input_method_and_styled(table):
    page = table.page
    table.cards()
    page.mouse.dblclick(*table.screen(*centre(table.sheet)))
    keyboard = page.context.new_cdp_session(page)
    keyboard.send(
        "Input.imeSetComposition", {"text": "ぱん", "selectionStart": 2, "selectionEnd": 2}
    )
    page.keyboard.insert_text("パン")
    page.keyboard.type(" plans\nlater")
    table.app.press("Escape")
    (note,) = table.app.items()
    assert (note["title"], note["text"], note["kind"]) == ("パン plans", "later", "note")
    page.keyboard.press(".")
    page.get_by_role("button", name="Style").click()
    table.press("Colour: Green")
    page.keyboard.press("e")
    page.keyboard.type(" today")
    table.app.press("Control+Enter")
    (node,) = json.loads(table.app.export("canvas").read_bytes())["nodes"]
    assert (node["text"], node["color"]) == ("パン plans\n\nlater today", "4")
    table.app.show("map")
    assert len(table.app.items()) == 33


def test_a_dropped_link_lands_at_the_pointer_on_both_boards(table):
    table.cards()
    board, link = table.page.locator("#board"), "https://north.example/new"
    table.app.job(lambda: board.evaluate(DROP, [*table.screen(700, 450), link]))
    (card,) = table.cards().values()
    assert centre(card) == pytest.approx((700, 450), abs=100)
    table.app.show("map")
    table.app.job(
        lambda: board.evaluate(DROP, [table.corner[0] + 5, table.corner[1] + 5, link + "er"])
    )
    tops = {row["url"]: row["card"]["y"] for row in table.app.items()}
    assert tops.pop(link + "er") < min(tops.values())


def test_hover_shows_metadata_why_here_and_interest(table):
    page = table.page
    table.app.act("fill")
    key, card = min(table.cards().items())
    page.mouse.move(*table.screen(*centre(card)))
    expect(page.locator("#card-tools")).to_contain_text(key.split("/")[2])
    table.press("Why here?")
    expect(page.locator(".ties li").first).to_contain_text("related by words")
    table.press("Interest down")
    expect(page.locator("#learnt-words")).to_contain_text(f"− {key.split()[0]}")
    table.press("Reset interest")
    expect(page.locator("#learnt-words .chip")).to_have_count(0)
    table.app.job(page.get_by_label("Show the field").check)
    expect(page.locator("#collage-panel")).to_contain_text(f"For: {key.split('https')[0]}")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Latch or unlatch")


def test_the_pie_turns_by_pointer_and_by_keyboard(table):
    page = table.page

    def weights():
        return page.locator(".legend input").evaluate_all("all => all.map((one) => +one.value)")

    pie = page.locator(".pie").bounding_box()
    x, y = pie["x"] + pie["width"] / 2, pie["y"] + pie["height"] / 2
    page.mouse.move(x - 60, y)
    page.mouse.down()
    page.mouse.move(x, y + 60, steps=4)
    table.app.job(page.mouse.up)
    assert weights()[:2] == [50, 31]
    table.app.press("ArrowRight")
    assert weights()[:2] == [51, 30]
    page.get_by_role("spinbutton", name="Site").fill("100")
    table.app.press("Enter")
    assert weights() == [0, 0, 100, 0, 0, 0, 0, 0, 0]
    table.app.act("fill")
    assert all(row["group"][0] in row["url"] for row in table.app.items())


def test_the_cool_space_moves_and_a_cluster_moves_whole(table):
    table.cards()
    cool = Collage("", "").cool_space
    scale = table.sheet.width / Collage("", "").box.width
    table.drag((centre(cool)[0] * scale, cool.y * scale + 40), (cool.width * scale / 2, 40))
    table.app.act("fill")
    cards = table.cards()
    assert not [card for card in cards.values() if card.x < 400 and card.y < 300]
    groups = {row["title"] + row["url"]: row["group"] for row in table.app.items()}
    key, card = max(cards.items(), key=lambda pair: pair[1].x)
    table.page.mouse.click(*table.screen(card.x + card.width + 15, centre(card)[1]))
    table.drag(centre(card), (centre(card)[0] - 200, centre(card)[1]))
    assert {k for k, c in table.cards().items() if c != cards[k]} == {
        k for k in cards if groups[k] == groups[key]
    }


def test_the_timeline_plays_both_ways_and_holds_latched_cards(table):
    page = table.page
    for _ in range(4):
        table.press("One card")
    key, card = min(table.cards().items())
    table.click(card)
    table.app.press("l")
    page.get_by_role("button", name="History", exact=True).click()
    page.get_by_label("Play the history backwards").click()
    expect(page.get_by_label("Step of the history")).to_have_value("0")
    assert table.cards() == {key: card}
    page.get_by_label("Play the history forwards").click()
    expect(page.get_by_role("button", name="Now")).to_be_disabled()
    assert len(table.cards()) == 4


def test_several_collages_are_kept_apart(table):
    page = table.page
    table.press("One card")
    page.get_by_role("button", name="New…").click()
    page.get_by_label("Take cards from").select_option("A search")
    page.get_by_label("Search for").fill("guitar")
    table.press("Create")
    table.app.act("fill")
    assert 1 < len(table.cards()) <= 8
    table.app.job(lambda: page.get_by_label("Collage", exact=True).select_option("My collage"))
    assert len(table.cards()) == 1


def test_the_sample_shows_pictures_and_exports_them(app):
    app.open_sample()
    app.show("collage")
    app.act("fill")
    nodes = json.loads(app.export("canvas").read_bytes())["nodes"]
    assert nodes[0]["type"] == "group"
    assert sum("data:image/webp" in node.get("text", "") for node in nodes) >= 10
    assert sum(node["type"] == "text" for node in nodes) >= 120
    assert struct.unpack(">I", app.export("png").read_bytes()[16:20])[0] > 3000


def test_pictures_from_the_web_load_only_once_allowed(app):
    asked, picture = [], app.url + "unshared.png"
    app.page.context.on("request", lambda request: asked.append(request.url))
    page = f'<html><title>Rye</title><p>Rye bread</p><img src="{picture}" alt="A rye loaf"></html>'
    app.add(("rye.html", page))
    app.show("collage")
    app.act("fill")
    assert (len(app.items()), picture in asked) == (1, False)
    app.job(app.page.get_by_label("Load pictures from the web").check)
    with app.page.expect_request(picture):
        app.act("fill")


def test_marquee_shift_click_and_touch(launch):
    table = Table(launch(has_touch=True))
    page = table.page
    table.app.act("fill")
    key, card = min((cards := table.cards()).items())
    page.keyboard.down("Shift")
    page.mouse.move(*table.screen(-30, -30))
    page.mouse.down()
    page.mouse.move(*table.screen(table.sheet.width + 30, table.sheet.height + 30), steps=3)
    page.mouse.up()
    expect(page.locator("#card-tools")).to_contain_text("32 cards")
    page.keyboard.up("Shift")
    page.keyboard.press("Escape")
    x, y = table.screen(*centre(card))
    page.touchscreen.tap(x, y)
    expect(page.locator("#card-tools")).to_contain_text(key.split("https")[0])
    touch = page.context.new_cdp_session(page)
    for kind, down in ("touchStart", 0), ("touchMove", 20), ("touchMove", 40):
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y + down}]}
        )
    table.app.job(
        lambda: touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    )
    assert [k for k, moved in table.cards().items() if moved != cards[k]] == [key]
    table.click(next(other for other in cards.values() if abs(other.y - card.y) > 600))
    page.keyboard.down("Shift")
    table.click(table.cards()[key])
    expect(page.locator("#card-tools")).to_contain_text("2 cards")


def test_recluster_on_the_map_glides_and_keeps_latches_and_styles(launch):
    app = launch(reduced_motion="no-preference")
    page = app.page
    app.add(("bookmarks.html", BOOKMARKS))
    page.focus("#board")
    page.keyboard.press("Control+a")
    page.get_by_role("button", name="Style").click()
    app.job(page.get_by_role("button", name="Colour: Red").click)
    page.keyboard.press("Escape")
    page.keyboard.press("n")
    page.keyboard.type("A guitar melody")
    app.press("Escape")
    (note,) = [row for row in app.items() if row["kind"] == "note"]
    page.evaluate("() => { layer.animate = () => { window.hasGlided = true; }; }")
    app.act("recluster")
    assert page.evaluate("window.hasGlided")
    assert note["card"] in [row["card"] for row in app.items() if row["kind"] == "note"]
    nodes = json.loads(app.export("canvas").read_bytes())["nodes"]
    assert sum(node.get("color") == "1" for node in nodes) == 32


def test_fill_is_a_step_of_undo_and_the_collage_says_why_nothing_comes(table):
    page = table.page
    page.get_by_role("button", name="New…").click()
    page.get_by_label("Take cards from").select_option("A search")
    page.get_by_label("Search for").fill("xqzzyv")
    table.press("Create")
    table.app.act("fill")
    expect(page.locator("#collage-hint")).to_contain_text("Nothing was found for “xqzzyv”")
    page.get_by_role("button", name="New…").click()
    table.press("Create")
    table.app.act("fill")
    table.app.show("map")
    table.app.click("#undo")
    expect(page.locator("#notices")).to_contain_text("Fill")
    expect(page.get_by_label("Collage", exact=True).locator(":checked")).to_have_text(
        "The whole library"
    )
    assert table.cards() == {}
    table.app.click("#redo")
    table.app.job(lambda: page.get_by_label("Size").select_option("Small"))
    assert all(encloses(table.sheet, card) for card in table.cards().values())
    table.app.job(lambda: page.get_by_label("Density").fill("10"))
    table.app.job(lambda: page.get_by_role("button", name="Clear", exact=True).click())
    for _ in range(2):
        table.app.act("fill")
    expect(page.locator("#notices")).to_contain_text("The board is full")


def test_new_cards_hide_none_and_show_what_the_person_gave_them(table):
    page = table.page
    table.press("One card")
    page.keyboard.press(".")
    page.get_by_role("button", name="History", exact=True).click()
    tools, timeline = (page.locator(part).bounding_box() for part in ("#card-tools", "#timeline"))
    assert not overlap(Box(**tools), Box(**timeline))
    page.keyboard.press("e")
    page.get_by_label("Text of the card").fill("My own words")
    table.app.press("Escape")
    assert "My own words" in table.app.export("csv").read_text()
    assert table.app.export("markdown").read_text().startswith("# My collage")
    for text in ("First", "Second"):
        page.get_by_role("button", name="Write a note").click()
        page.keyboard.type(text)
    table.app.press("Escape")
    table.app.job(lambda: page.locator("#board").evaluate(DROP_PICTURE, WIDE_SVG))
    cards = table.cards()
    assert len(cards) == 4
    assert not any(overlap(a, b) for a, b in combinations(cards.values(), 2))
    (picture,) = (card for key, card in cards.items() if "wide" in key.lower())
    assert picture.width / (picture.height - 25) == pytest.approx(4, abs=0.1)
    png = b64encode(table.app.export("png").read_bytes()).decode()
    red, blue = page.evaluate(COUNT_RED_AND_BLUE, png)
    assert red == pytest.approx(blue, rel=0.05)
    assert red > 1000
