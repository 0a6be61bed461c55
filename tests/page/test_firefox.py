import json

import pytest
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette

from shoal.site.browsers import FIREFOX_NAMES, find
from working import BOOKMARKS, COUNT

AWKWARD = """<!DOCTYPE NETSCAPE-Bookmark-file-1>
<DL><p><DT><H3 PERSONAL_TOOLBAR_FOLDER="true">Bookmarks bar</H3><DL><p>
<DT><A HREF="https://a.example/?x=1&amp;copy=2">Fish &amp; &lt;chips&gt; "à la" 東京</A>
<DT><A HREF="javascript:void(1)">Tool</A>
</DL><p></DL><p>"""
# Firefox's own importer, then every link that it holds, with its folders.
IMPORT = """
const [path, done] = arguments;
const { BookmarkHTMLUtils } = ChromeUtils.importESModule(
  "resource://gre/modules/BookmarkHTMLUtils.sys.mjs");
const links = (node, above) => node.uri ? [[node.uri, node.title, above]]
  : (node.children ?? []).flatMap((child) => links(child, [...above, node.root ?? node.title]));
(async () => {
  await PlacesUtils.bookmarks.eraseEverything();
  await BookmarkHTMLUtils.importFromFile(path);
  done(links(await PlacesUtils.promiseBookmarksTree(), []));
})();
"""


@pytest.fixture
def firefox(tmp_path):
    if not (program := find(FIREFOX_NAMES)):
        pytest.skip("Firefox is not installed")
    preferences = {
        "network.dns.disabled": True,
        "browser.download.folderList": 2,
        "browser.download.dir": str(tmp_path),
    }
    session = Marionette(
        bin=program,
        port=0,
        headless=True,
        prefs=preferences,
        app_args=["-remote-allow-system-access"],
        gecko_log=str(tmp_path / "firefox.log"),
    )
    session.start_session()
    yield session
    profile = session.instance.profile
    session.cleanup()
    profile.cleanup()


def test_the_page_works_in_firefox_and_firefox_imports_the_result(firefox, site, tmp_path):
    wait = Wait(firefox, timeout=180).until

    def export(kind, pattern):
        firefox.execute_script(f"document.querySelector('[data-export={kind}]').click()")
        is_whole = lambda file: file.stat().st_size and not list(tmp_path.glob("*.part"))  # noqa: E731
        return wait(lambda _: next(filter(is_whole, tmp_path.glob(pattern)), None))

    def wait_for(selector):
        wait(lambda _: firefox.find_elements(By.CSS_SELECTOR, selector))

    (awkward := tmp_path / "awkward.htm").write_text(AWKWARD, "utf-8")
    firefox.navigate(site)
    wait_for("[data-state=ready]")
    firefox.find_element(By.CSS_SELECTOR, "[popovertarget=menu-add]").click()
    firefox.find_element(By.ID, "import").send_keys(f"{BOOKMARKS}\n{awkward}")
    wait_for("[data-state=ready]:not([data-empty])")
    firefox.refresh()
    wait_for("[data-state=ready] #outline [data-kind=group]")
    items = [json.loads(line) for line in export("jsonl", "*.jsonl").read_bytes().splitlines()]
    assert len(items) == COUNT + 1

    firefox.find_element(By.ID, "search").send_keys("bread")
    for button, drawn in [
        ("[data-view=sammon]", "[data-part]"),
        ("[data-view=radial]", "[data-anchor]"),
        ("[data-view=collage]", "#collage-hint:not([hidden])"),
        ("[data-action=fill]", "#collage-hint[hidden]"),
    ]:
        firefox.execute_script(f"document.querySelector('{button}').click()")
        wait_for(f"[data-state=ready] {drawn}")
    assert not firefox.find_elements(By.CSS_SELECTOR, ".notice.error")

    exported = export("bookmarks", "shoal-*.html")
    with firefox.using_context("chrome"):
        held = firefox.execute_async_script(IMPORT, [str(exported)], sandbox=None)
    on_toolbar = [
        [url, title]
        for url, title, folders in held
        if "Bookmarks bar" in folders or "toolbarFolder" in folders
    ]
    assert on_toolbar == [
        ["https://a.example/?x=1&copy=2", 'Fish & <chips> "à la" 東京'],
        ["javascript:void(1)", "Tool"],
    ]
    filed = {url: (title, folders[2:]) for url, title, folders in held}
    assert len(held) == len(items) + 1
    for item in (item for item in items if item["folder"] != ["Bookmarks bar"]):
        assert filed[item["url"]] == (item["title"], item["group"] or ["Unsorted"])
