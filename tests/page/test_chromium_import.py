"""The steps for Chrome, followed in Chromium's own bookmark manager."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

from bookmark_trees import BAR, Person, as_html, url
from shoal.site.browsers import CHROMIUM_ARGUMENTS, CHROMIUM_NAMES, DESKTOP_TOOLS, find
from shoal.tree.snapshots import for_browser
from shoal.writers.browser_steps import browser_steps

ON_BAR = ["wiki=Fish & 'chips' 東京", ("Jazz", ["trumpet", "bebop"]), "mail="]
OTHERS = [
    ("Sky", ["comet", ("Far", ["galaxy"]), "nebula"]),
    ("Baking", [f"loaf{number}" for number in range(12)]),
]
ODD = ["http://a.org:99999/", "www.a.org", "place:terms"]
ROOTS = "async () => (await chrome.bookmarks.getTree())[0].children"
UNWRAP = """async () => {
  const [bar, other] = (await chrome.bookmarks.getTree())[0].children;
  const wrapper = bar.children.find((node) => node.title === "Imported");
  for (const node of wrapper.children) await chrome.bookmarks.move(node.id, {parentId: other.id});
  await chrome.bookmarks.remove(wrapper.id);
}"""


@pytest.fixture
def desktop():
    """The environment of a virtual screen."""
    if not all(map(shutil.which, DESKTOP_TOOLS)):
        pytest.skip("Xvfb or xdotool is not installed")
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as server:
        yield os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}"}
        server.terminate()


def as_tree(node):
    if "url" not in node:
        return node["title"], [as_tree(child) for child in node["children"]]
    word = node["url"].removeprefix(url(""))
    return word if node["title"] == word else f"{word}={node['title']}"


@contextmanager
def bookmark_manager(desktop, profile):
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=find(CHROMIUM_NAMES),
            args=CHROMIUM_ARGUMENTS,
            headless=False,
            env=desktop,
        )
        page = context.new_page()
        page.goto("chrome://bookmarks")
        yield page
        context.close()


def choose_file(desktop, title, keys, path):
    """In the system's file dialog. The keys go to its name field, and confirm it."""
    focus = ["search", "--sync", "--onlyvisible", "--name", title, "windowfocus", "--sync"]
    for words in (focus, ["key", keys[0]], ["type", str(path)], ["key", keys[1]]):
        subprocess.run(["xdotool", *words], env=desktop, check=True, timeout=60)
        time.sleep(1)  # the dialog gives no sign that it has taken the keys


def test_the_steps_give_the_preview_and_the_next_export_is_recognised(desktop, tmp_path):
    dropped = [("Someday", []), ("Searches", ["find/%s"]), ("Odd", [f"{a}=Odd" for a in ODD])]
    given = as_html([(BAR, ["-", *ON_BAR]), *OTHERS, *dropped])
    for address in ODD:
        given = given.replace(url(address), address)
    person = Person(given.replace('%s">', '%s" SHORTCUTURL="f">'))
    chrome = browser_steps(person.library, for_browser(person.library))["chrome"]
    assert "Open the folder Imported" in chrome.steps[-1]
    losses = "1 separator", "1 empty folder", "1 keyword search", "3 addresses"
    assert all(loss in chrome.losses for loss in losses)
    tidy, later = tmp_path / "tidy.html", tmp_path / "later.html"
    tidy.write_text(person.html(), "utf-8")

    with bookmark_manager(desktop, tmp_path / "profile") as page:
        page.evaluate("void chrome.bookmarkManagerPrivate.import()")
        choose_file(desktop, "Open File", ["ctrl+l", "alt+o"], tidy)
        page.wait_for_selector("bookmarks-item")
        imported = [as_tree(root)[1] for root in page.evaluate(ROOTS)]
        assert imported == [[*ON_BAR, ("Imported", OTHERS)], []]
        page.evaluate("void chrome.bookmarkManagerPrivate.export()")
        choose_file(desktop, "Save File", ["ctrl+a", "alt+s"], later)
        page.evaluate(UNWRAP)
        assert [as_tree(root)[1] for root in page.evaluate(ROOTS)] == [ON_BAR, OTHERS]

    report = person.drop(later.read_text("utf-8"))
    assert (report.added, report.updated, person.deleted()) == (0, 0, set())
    on_bar, *others = person.export()
    assert (on_bar, sorted(others)) == ((BAR, ["-", *ON_BAR]), sorted(OTHERS + dropped))
