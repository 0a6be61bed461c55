import shutil
from contextlib import suppress
from pathlib import Path
from time import monotonic

import pytest
from playwright.sync_api import Error, expect

from shoal.bench.inputs import Inventor, bookmark_file
from shoal.bench.made_pdf import make_pdf
from shoal.site.driver import Driver, profile, served
from shoal.storage.shards import seal
from working import (
    BAGELS,
    BOOKMARKS,
    bookmarks,
    button,
    by_title,
    choose,
    row,
    submit,
)

ESSAY = ("essay.md", "# Tides\n\n" + "The moon pulls the sea twice a day. " * 200 + "\n\nThe end.")
GERMAN = [f"Wie man das Brot mit dem Sauerteig backt und nicht kauft {n}" for n in range(30)]
FIXTURES = sorted((Path(__file__).parent.parent / "workspaces").glob("*.shoal"))
# Runs `act(store)` on some of the stores, behind Shoal's back.
IN_STORES = """async (names) => {
  const outcome = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
  const database = await outcome(indexedDB.open("shoal:/shoal/")), results = [];
  for (const name of names) {
    const store = database.transaction(name, "readwrite").objectStore(name);
    results.push(await outcome(ACT));
  }
  database.close();
  return results;
}"""


def in_stores(app, names, act):
    return app.page.evaluate(IN_STORES.replace("ACT", act), names)


def rename_bread(app, name):
    row(app, by_title(app)[BAGELS]["group"][0]).click()
    app.page.keyboard.press("F2")
    submit(app, name)


def bread(app):
    return by_title(app)[BAGELS]["group"][0]


def rescued(app):
    app.page.goto(app.url + "rescue.html")
    with app.page.expect_download() as download:
        app.page.get_by_role("button").click()
    return app.write("rescued", download.value.path().read_bytes())


@pytest.fixture
def mapped(app):
    app.add(BOOKMARKS, ESSAY)
    return app


def test_closing_the_tab_right_after_an_edit_or_during_an_import_loses_nothing(mapped, launch):
    row(mapped, bread(mapped)).click()
    mapped.page.keyboard.press("F2")
    mapped.page.keyboard.type("Oven\n")
    expect(row(mapped, "Oven")).to_be_visible()
    mapped.page.close()
    again = launch(beside=mapped)
    before = by_title(again)
    assert before[BAGELS]["group"][0] == "Oven"
    again.page.set_input_files("#import", again.write(*bookmark_file(Inventor().links(40_000))))
    expect(again.page.locator("#progress")).to_contain_text("words", timeout=60_000)
    again.page.close()
    assert by_title(launch(beside=mapped)) == before


def test_a_full_quota_keeps_the_changes_warns_and_saves_them_later(app, launch):
    cdp = app.page.context.new_cdp_session(app.page)
    origin = {"origin": app.page.evaluate("origin")}
    cdp.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    app.add(BOOKMARKS)
    expect(app.page.locator("#saved")).to_have_text("Not saved")
    expect(app.page.locator("#banners")).to_contain_text("storage is full")
    (other := launch()).add(app.export("workspace"))
    items = by_title(app)
    assert by_title(other) == items
    cdp.send("Storage.overrideQuotaForOrigin", origin)
    app.job(button(app, "Try again").click)
    expect(app.page.locator("#saved")).to_have_text("Saved")
    app.open()
    assert by_title(app) == items


def test_only_one_tab_writes_and_the_other_follows_it_and_takes_over(mapped, launch):
    second = launch(beside=mapped)
    expect(second.page.locator("#saved")).to_have_text("Read-only")
    rename_bread(second, "Refused")
    rename_bread(mapped, "First")
    assert b'"First"' in second.export("workspace").read_bytes()
    second.job(button(second, "Edit here instead").click)
    rename_bread(second, "Second")
    rename_bread(mapped, "Stale")
    expect(mapped.page.locator("#saved")).to_have_text("Read-only")
    rename_bread(second, "Last")
    second.page.close()
    expect(mapped.page.locator("#saved")).to_have_text("Saved")
    assert bread(mapped) == "Last"


def test_the_first_releases_spare_copies_mend_once_and_are_then_dropped(mapped, launch):
    before = by_title(mapped)
    key = next(
        key for key in in_stores(mapped, ["shards"], "store.getAllKeys()")[0] if "items" in key
    )
    (whole,) = in_stores(mapped, ["shards"], f"store.get('{key}')")
    in_stores(mapped, ["spares"], f"store.put(new Uint8Array({list(whole)}), '{key}')")
    in_stores(mapped, ["shards"], f"store.put('junk', '{key}')")
    (other := launch()).add(rescued(mapped))
    assert by_title(other) == before
    mapped.open()
    assert by_title(mapped) == before
    rename_bread(mapped, "Oven")
    assert in_stores(mapped, ["spares"], "store.count()") == [0]


def test_damage_is_never_written_over_unasked(mapped):
    before = by_title(mapped)
    for name in ("items", "cards", "entries", "folders"):
        (keys,) = in_stores(mapped, ["shards"], "store.getAllKeys()")
        key = [key for key in keys if name in key][len(name) % 3]
        in_stores(mapped, ["shards"], f"store.put('junk', '{key}')")
    mapped.open()
    mapped.add(bookmarks("Refused"))
    assert in_stores(mapped, ["shards"], f"store.get('{key}')") == ["junk"]
    mapped.job(button(mapped, "Carry on without that part").click)
    mapped.page.evaluate("() => { window.showSaveFilePicker = () => new Promise(() => {}) }")
    with mapped.page.expect_download():  # and no picker, which could empty the sound backup
        choose(mapped, "More", "Back up…")
    after = by_title(mapped)
    assert 0.9 * len(before) < len(after) < len(before)
    assert all(item["card"] for item in after.values())


def test_a_library_from_a_newer_version_opens_read_only(app):
    shard = list(seal({"a": {"id": "a", "title": "From the future", "scent": "new"}}))
    in_stores(app, ["shards"], f"store.put(new Uint8Array({shard}), '99/items/0')")
    app.open()
    expect(app.page.locator("#banners")).to_contain_text("newer")
    app.add(bookmarks("Refused"))
    assert list(by_title(app)) == ["From the future"]
    assert in_stores(app, ["shards"], "store.getAllKeys()") == [["99/items/0"]]


def test_a_workspace_restores_documents_and_a_cut_one_changes_nothing(mapped, launch):
    before, content = by_title(mapped), mapped.export("workspace").read_bytes()
    assert before["Tides"]["text"].endswith("The end.")
    expect(mapped.page.locator("#last-backup")).to_contain_text("in the last day")
    other = launch()
    for end in (40, len(content) - 1):
        other.add(("cut.shoal", content[:end]))
        expect(other.page.locator(".notice.error").last).to_contain_text("cut short")
        assert other.items() == []
    other.add(("any name", content))
    other.open()
    assert by_title(other) == before


def test_a_workspace_overwrites_nothing(mapped, launch):
    backup, other = mapped.export("workspace"), launch()
    other.add(bookmarks("Mine", "Also mine"))
    mine = by_title(other)
    other.add(backup)
    merged = by_title(other)
    assert {title: merged[title] for title in mine} == mine
    assert all(merged[title]["group"] == item["group"] for title, item in by_title(mapped).items())
    assert len({str(item["card"]) for item in merged.values()}) == len(merged)


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_the_workspace_kept_from_each_version_opens_in_the_page(app, fixture):
    app.add(fixture)
    assert by_title(app)["Tides"]["text"].endswith("The end.")
    app.show("collage")
    assert app.items()


def test_a_killed_worker_is_replaced_whether_idle_or_busy(mapped):
    kill = "document.querySelector('script[worker]').xworker.terminate()"
    before, page = by_title(mapped), mapped.page
    page.set_input_files("#import", mapped.write(*bookmark_file(Inventor().links(40_000))))
    expect(page.locator("#progress")).to_contain_text("words", timeout=60_000)
    page.evaluate(kill)
    expect(page.locator("#notices")).to_contain_text("worker stopped", timeout=60_000)
    assert by_title(mapped) == before
    mapped.add(bookmarks("One"))
    with page.expect_worker():
        page.evaluate(kill)
    mapped.add(bookmarks("Two", name="b.html"))
    assert by_title(mapped).keys() == before.keys() | {"One", "Two"}


def test_the_stored_index_changes_no_hit_and_goes_with_what_is_erased(app):
    def hits():
        app.search(word)
        return [item["url"] for item in app.items()]

    def wait_for_index(count):
        while in_stores(app, ["device"], "store.count('derived')") != [count]:
            assert monotonic() < deadline
            app.page.wait_for_timeout(100)

    links, deadline = Inventor().links(300), monotonic() + 120
    word = max(links[0].title.split(), key=len)
    app.add(bookmark_file(links))
    assert (expected := hits())
    wait_for_index(1)
    app.page.goto(app.url + "rescue.html")
    app.open()
    assert hits() == expected
    spoil = """(() => { const got = store.get("derived"), put = {};
      got.onsuccess = () => { const zeros = new Blob([new Uint8Array(got.result.blob.size)]);
        store.put({...got.result, blob: zeros}, "derived").onsuccess = () => put.onsuccess(); };
      return put; })()"""
    in_stores(app, ["device"], spoil)
    app.page.goto(app.url + "rescue.html")
    app.open()
    assert hits() == expected
    choose(app, "More", "Erase everything")
    app.job(button(app, "Erase everything").click)
    wait_for_index(0)


def test_erase_everything_asks_and_then_leaves_nothing(mapped):
    choose(mapped, "More", "Erase everything")
    button(mapped, "Cancel").click()
    assert mapped.items()
    mapped.open()  # so that the worker is still starting
    choose(mapped, "More", "Erase everything")
    mapped.job(button(mapped, "Erase everything").click)
    expect(mapped.page.locator(".notice.error")).to_have_count(0)
    assert in_stores(mapped, ["shards", "spares", "blobs", "device"], "store.count()") == [0] * 4
    expect(mapped.page.locator("#welcome")).to_be_visible()


def test_the_backup_file_that_the_person_picks_is_kept_up_to_date_but_never_emptied(launch):
    picked = "(await navigator.storage.getDirectory()).getFileHandle('mine', {create: true})"
    app = launch(before=f"window.showSaveFilePicker = async () => {picked}")

    def written():
        return app.page.evaluate(f"async () => (await (await {picked}).getFile()).text()")

    app.add(bookmarks("One"))
    app.job(button(app, "Back up…").click)
    assert written().encode() == app.export("workspace").read_bytes()
    app.add(bookmarks("Two", name="b.html"))
    app.open()  # before the file has been written again
    expect(app.page.locator("#details")).to_contain_text("mine is kept up to date")
    for _ in range(120):
        app.page.wait_for_timeout(500)
        with suppress(Error):  # a file cannot be read while it is being replaced
            if '"Two"' in written():
                break
    assert '"Two"' in written()
    choose(app, "More", "Erase everything")
    app.job(button(app, "Erase everything").click)
    app.add(bookmarks("Three"))
    expect(app.page.locator("#details")).to_contain_text("Last backup: never")
    expect(app.page.locator("#details")).not_to_contain_text("mine")


def test_the_rescue_page_is_offered_when_python_cannot_start(launch):
    app = launch()
    app.add(bookmarks("One"))
    app.page.context.route("**/pyodide.mjs", lambda route: route.abort())
    app.page.reload()
    app.page.get_by_role("link", name="download your stored data").click()
    app.faults.clear()
    (other := launch()).add(rescued(app))
    assert list(by_title(other)) == ["One"]


def test_it_installs_works_offline_and_updates_only_when_asked(browser, built, tmp_path):
    site = shutil.copytree(built, tmp_path / "site")
    (data,) = site.glob("data-*")
    with profile(browser, tmp_path) as context:
        with served(site) as server:
            app = Driver(page := context.pages[0], server.url, tmp_path)
            app.open()
            app.add(bookmarks(*GERMAN, name="deutsch.html"))
            page.wait_for_function("() => navigator.serviceWorker.controller")
            cdp = context.new_cdp_session(page)
            assert cdp.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
            app.add(bookmarks("One"))
            for name, old, new in [
                ("index.html", "<title>Shoal", "<title>Newer"),
                ("index.html", data.name, "data-newer"),
                ("service-worker.js", data.name, "data-newer"),
                ("service-worker.js", "CACHE = `${PREFIX}", "CACHE = `${PREFIX}newer"),
            ]:
                (site / name).write_text((site / name).read_text().replace(old, new))
            data.rename(site / "data-newer")
            page.evaluate("navigator.serviceWorker.ready.then((worker) => worker.update())")
            expect(page.locator("#banners")).to_contain_text("new version", timeout=60_000)
            app.add(bookmarks("Two", name="b.html"))
            assert page.title() == "Shoal"
            context.set_offline(True)
            with page.expect_navigation():
                button(app, "Update").click()
            app.wait()
            assert page.title() == "Newer"
        cdp.send("Network.clearBrowserCache")
        context.set_offline(True)
        app.open()
        app.add(("paper.pdf", make_pdf([["Some words on a page."]], title="Offline paper")))
        assert by_title(app).keys() == {"One", "Two", "Offline paper", *GERMAN}
        assert page.evaluate("caches.match('data-newer/tables/german.bin').then(Boolean)")
        assert not app.faults


def test_nothing_is_written_when_the_storage_could_not_be_opened(mapped, launch):
    before = by_title(mapped)
    mapped.page.close()
    fail_once = """const open = indexedDB.open;
        indexedDB.open = function (name) {
          if (!name.startsWith("shoal:")) return open.apply(this, arguments);
          indexedDB.open = open;
          throw new DOMException("Disk trouble");
        }"""
    troubled = launch(beside=mapped, before=fail_once)
    troubled.add(bookmarks("Only here"))
    expect(troubled.page.locator("#banners")).to_contain_text("Disk trouble")
    assert list(by_title(troubled)) == ["Only here"]
    troubled.page.close()
    assert by_title(launch(beside=mapped)) == before


def test_neither_interpreter_switches_stacks_since_that_can_crash_the_tab(mapped):
    can_switch = "'Suspending' in WebAssembly"
    [worker] = mapped.page.workers
    assert not mapped.page.evaluate(can_switch)
    assert not worker.evaluate(can_switch)
    assert mapped.page.context.new_page().evaluate(can_switch)


NO_BLOBS = """{
  const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (value, key) {
    if (value instanceof Blob) throw new DOMException("Blobs are not supported", "DataCloneError");
    return put.call(this, value, key);
  };
}"""


def test_a_body_is_stored_without_blobs_and_once_damaged_harms_nothing_else(launch):
    app = launch(before=NO_BLOBS)
    app.add(bookmarks("One"))
    app.page.workers[0].evaluate(f"() => {NO_BLOBS}")
    app.add(("long.md", "# Tides\n\n" + "The moon pulls the sea. " * 3000 + "\n\nThe end."))
    backup = app.export("workspace")
    ((key,),) = in_stores(app, ["blobs"], "store.getAllKeys()")
    in_stores(app, ["blobs"], f"store.put('junk', '{key}')")
    app.open()
    app.search("moon")
    assert list(by_title(app)) == ["Tides"]
    app.add(backup)
    assert by_title(app)["Tides"]["text"].endswith("The end.")


FULL_AT_THE_CARDS = """{
  const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (value, key) {
    const full = Object.assign(new Error(), {name: "QuotaExceededError"});
    if (window.isFull && key.includes("/cards/")) throw full;
    return put.call(this, value, key);
  };
}"""


def test_a_large_import_is_saved_whole_or_not_at_all(launch):
    app, links = launch(before=FULL_AT_THE_CARDS), Inventor().links(4200)
    app.add(bookmark_file(links[:2100]))
    app.page.evaluate("window.isFull = true")
    app.add(bookmark_file(links[2100:]))
    expect(app.page.locator("#banner-unsaved")).to_contain_text("storage is full")
    app.page.on("dialog", lambda dialog: dialog.accept())
    app.open()
    assert len(app.items()) == 2100
