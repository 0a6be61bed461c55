from playwright.sync_api import expect

from half_done import HOLD_FILES, start_note
from working import (
    BAGELS,
    BOOKMARKS,
    bookmarks,
    button,
    by_title,
    choose,
    middle,
    row,
    select_item,
    settle,
)

DROP_A_LINK = """() => {
  const dataTransfer = new DataTransfer();
  dataTransfer.setData("text/uri-list", "https://mine.example/");
  document.dispatchEvent(new DragEvent("drop", {dataTransfer, cancelable: true}));
}"""


def test_edits_during_an_import_are_shown_and_stored_at_once_and_outlast_it(app, launch):
    page = app.page
    app.add(BOOKMARKS)
    before = by_title(app)
    page.workers[0].evaluate(HOLD_FILES)
    page.set_input_files("#import", app.write(*bookmarks("Newcomer")))
    select_item(app, before[BAGELS])
    page.keyboard.press("m")
    page.keyboard.type("Breakfast\n")
    for name in ("Morning", "Undone"):
        row(app, "Breakfast" if name == "Morning" else "Morning").click()
        page.keyboard.press("F2")
        page.keyboard.type(f"{name}\n")
    page.click("#undo")
    start_note(app, "Buy flour")
    page.keyboard.press("Escape")
    expect(page.locator("#saved")).to_have_text("Saved")
    stored = by_title(launch(beside=app))
    assert stored.keys() == before.keys() | {"Buy flour"}
    assert stored[BAGELS]["group"] == ["Morning"]
    assert page.evaluate("document.body.dataset.state") == "busy"
    page.workers[0].evaluate("release()")
    app.wait()
    after = by_title(app)
    assert after.keys() == stored.keys() | {"Newcomer"}
    assert after[BAGELS]["group"] == ["Morning"]
    assert after[BAGELS]["card"] != before[BAGELS]["card"]
    assert len({str(item["card"]) for item in after.values()}) == len(after)
    for _ in ("import", "note", "name", "move"):
        app.click("#undo")
    assert by_title(app) == before


def test_an_open_note_outlasts_a_reload_and_keys_do_not_act_behind_a_dialog(app):
    page = app.page
    app.add(BOOKMARKS)
    start_note(app, "Still open")
    page.on("dialog", lambda dialog: dialog.accept())
    app.open()
    before = by_title(app)
    assert "Still open" in before
    select_item(app, before[BAGELS])
    choose(app, "Organise", "Trash")
    page.evaluate("document.activeElement.blur()")  # as when the focused button is removed
    for key in ("Delete", "l", "Escape"):
        page.keyboard.press(key)
    expect(page.locator("dialog")).to_have_count(0)
    assert by_title(app) == before


def test_a_drop_asks_before_it_ends_a_changed_sample_and_the_sample_can_be_had_back(app):
    app.open_sample()
    start_note(app, "Made in the sample")
    app.press("Escape")
    app.page.evaluate(DROP_A_LINK)
    app.page.locator("dialog").get_by_text("Cancel").click()
    assert "Made in the sample" in by_title(app)
    app.page.evaluate(DROP_A_LINK)
    button(app, "Leave and add").click()
    assert len(app.items()) == 1
    app.job(button(app, "Back to the sample").click)
    assert "Made in the sample" in by_title(app)


def test_a_tap_that_opens_the_sheet_does_not_also_press_it(launch):
    app = launch(viewport={"width": 412, "height": 915}, has_touch=True, is_mobile=True)
    page = app.page
    app.add(BOOKMARKS)
    page.get_by_role("button", name="Dismiss").click()
    x, y = middle(app)
    for _ in range(3):  # so that the Map lies where the sheet will open
        button(app, "Zoom in").tap()
    page.evaluate("""() => document.querySelector("#details")
        .addEventListener("mousedown", () => (window.pressed = true), true)""")
    settle(app)
    for step in range(8):  # until a tap meets a card or a region
        page.touchscreen.tap(x - 140 + 40 * step, y + 250)
        page.wait_for_timeout(500)
        if page.locator("#details").is_visible():
            break
    assert page.locator("#details").bounding_box()["y"] < y + 250
    assert not page.evaluate("window.pressed")
