"""What has been begun outlasts Cancel, a full disk and another tab's taking over."""

import pytest
from playwright.sync_api import expect

from half_done import HOLD_FILES, start_note
from sample_files import page as web_page
from web_server import Reply, web_server
from working import bookmarks, button, by_title, choose

# The worker then finds the disk full, until `isFull` is unset.
FULL_DISK = """() => {
  const put = IDBObjectStore.prototype.put;
  self.isFull = true;
  IDBObjectStore.prototype.put = function (value, key) {
    if (self.isFull) throw Object.assign(new Error(), {name: "QuotaExceededError"});
    return put.call(this, value, key);
  };
}"""
# While `isDeaf` is set, the tab hears no other, as if it were frozen.
CAN_GO_DEAF = """const listen = BroadcastChannel.prototype.addEventListener;
BroadcastChannel.prototype.addEventListener = function (type, heard) {
  listen.call(this, type, (event) => window.isDeaf || heard(event));
}"""


@pytest.fixture
def web():
    links = '<p><a href="/a">A</a> <a href="/slow">B</a></p>'
    with web_server() as server:
        server.routes = {"/": web_page("Home", links), "/a": web_page("Rye")}
        server.routes["/slow"] = Reply(hangs=True)
        yield server


def crawl_until_it_hangs(app, web):
    app.page.click("[popovertarget=menu-add]")
    app.page.click("#menu-add >> text=A page")
    for label, value in {"Address": web.url, "Links deep": "1", "Seconds apart": "0.2"}.items():
        app.page.locator("dialog").get_by_label(label).fill(value)
    app.page.click("dialog [type=submit]")
    assert web.is_hanging.wait(60)


def start_held_import(app):
    app.page.workers[0].evaluate(HOLD_FILES)
    app.page.set_input_files("#import", app.write(*bookmarks("Imported", name="held.html")))
    expect(app.page.locator("#cancel")).to_be_visible()


def test_a_crawls_pages_outlast_a_cancelled_import_and_a_full_disk(app, web):
    crawl_until_it_hangs(app, web)
    web.routes.clear()  # so that they could not be fetched again
    start_held_import(app)
    worker = app.page.workers[0]
    app.page.click("#cancel")
    worker.evaluate("release()")
    app.add(bookmarks("One"))
    worker.evaluate(FULL_DISK)
    button(app, "Stop").click()
    expect(app.page.locator("#notices")).to_contain_text("storage is full")
    expect(app.page.locator("#fetches")).to_contain_text("fetched, but not added")
    worker.evaluate("self.isFull = false")
    app.job(button(app, "Try again").click)
    assert by_title(app).keys() == {"One", "Home", "Rye"}
    expect(app.page.locator("#fetches")).to_be_empty()


def test_the_writing_tab_finishes_before_it_hands_over_unless_it_is_overruled(launch, web):
    first = launch(before=CAN_GO_DEAF)
    first.add(bookmarks("One"))
    second = launch(beside=first, before=CAN_GO_DEAF)
    banner = second.page.locator("#banner-read-only")
    crawl_until_it_hangs(first, web)
    start_held_import(first)
    choose(first, "Organise", "New group…")
    first.page.keyboard.type("Half a na")
    button(second, "Edit here instead").click()
    expect(banner).to_contain_text("half filled in")
    first.page.keyboard.press("Escape")
    start_note(first, "Half a thou")
    button(second, "Ask again").click()
    expect(banner).to_contain_text("Waiting for the other tab")
    first.page.workers[0].evaluate("release()")
    expect(second.page.locator("#saved")).to_have_text("Saved")
    assert by_title(second).keys() == {"One", "Home", "Rye", "Imported", "Half a thou"}

    second.page.evaluate("window.isDeaf = true")
    start_note(second, "Left behind")
    button(first, "Edit here instead").click()
    expect(first.page.locator("#banner-read-only")).to_contain_text("does not answer")
    first.job(button(first, "Take over anyway").click)
    expect(first.page.locator("#saved")).to_have_text("Saved")
    expect(second.page.locator("#saved")).to_have_text("Read-only")
    second.page.keyboard.press("Escape")
    expect(second.page.locator(".notice.error")).to_contain_text("Left behind")
