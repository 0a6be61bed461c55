"""The kept backup file, in the browser's private file system, with a test as the other device."""

import re
from contextlib import suppress
from time import monotonic

from playwright.sync_api import Error, expect

from shoal.storage import workspace
from shoal.storage.shards import seal
from working import bookmarks, button, by_title, choose

KEPT = "(await (await navigator.storage.getDirectory()).getFileHandle('kept', {create: true}))"
PICKERS = f"""window.suggested = [];
window.showOpenFilePicker = async () => [{KEPT}];
window.showSaveFilePicker = async ({{suggestedName}}) => {{
  suggested.push(suggestedName);
  await (await {KEPT}.createWritable()).close();
  return {KEPT};
}};"""
WRITE = f"""async (bytes) => {{
  const stream = await {KEPT}.createWritable();
  await stream.write(new Uint8Array(bytes));
  await stream.close();
}}"""
READ = f"async () => [...new Uint8Array(await (await {KEPT}.getFile()).arrayBuffer())]"


def put(app, content):
    app.page.evaluate(WRITE, list(content))


def kept(app, holding=b""):
    deadline = monotonic() + 60
    while monotonic() < deadline:
        with suppress(Error):  # a file cannot be read while it is being replaced
            if holding in (content := bytes(app.page.evaluate(READ))):
                return content
        app.page.wait_for_timeout(200)
    raise AssertionError(f"{holding} was never written")


def workspace_of(name, shard):
    return workspace.header([(workspace.SHARD_PREFIX + name, len(shard))]) + shard


def test_two_devices_share_a_file_and_neither_overwrites_the_other(launch):
    first, second = launch(before=PICKERS), launch(before=PICKERS)
    choose(first, "More", "Back up…")
    expect(first.page.locator("#notices")).to_contain_text("nothing to back up")
    first.add(bookmarks("One"))
    first.job(button(first, "Back up…").click)
    (name,) = first.page.evaluate("suggested")
    assert re.search(r"\d{4}-\d\d-\d\d\.shoal$", name)

    put(second, kept(first))
    second.job(lambda: choose(second, "More", "Back up to an existing file"))
    second.add(bookmarks("Two", name="b.html"))
    put(first, kept(second, b'"Two"'))
    first.open()
    first.add(bookmarks("Three", name="c.html"))
    assert b'"Two"' in kept(first, b'"Three"')
    assert by_title(first).keys() == by_title(second).keys() | {"Three"} == {"One", "Two", "Three"}

    first.open()  # its own file is not merged again, which would bring the undone import back
    first.add(bookmarks("Four", name="d.html"))
    kept(first, b'"Four"')
    first.click("#undo")
    first.open()
    first.add(bookmarks("Five", name="e.html"))
    assert b'"Four"' not in kept(first, b'"Five"')


def test_a_file_that_cannot_be_merged_is_never_overwritten(launch):
    app = launch(before=PICKERS)
    app.add(bookmarks("One"))
    app.job(button(app, "Back up…").click)
    sound, banner = kept(app), app.page.locator("#banner-backup-file")
    unfit = {
        "newer Shoal": workspace_of("99/items/0", seal({})),
        "cut short": sound[:-1],
        "is damaged": sound[:-9] + b"?" * 9,
        "not a Shoal backup": b"A letter",
    }
    put(app, b"A letter")
    app.add(bookmarks("Two", name="b.html"))
    expect(banner).to_be_visible()
    for cause, content in unfit.items():
        put(app, content)
        button(app, "Resume backups").click()
        expect(banner).to_contain_text(cause)
        assert kept(app) == content
    put(app, sound)
    button(app, "Resume backups").click()
    assert b'"One"' in kept(app, b'"Two"')
