import json

import pytest
from marionette_driver import By, Wait

from awkward_links import LONGEST, REFUSED, TAKEN, TOO_LONG, backup, folder, link, tagged
from bookmark_trees import Person, key, url
from extension_tabs import started_firefox
from shoal.editor.commands.groups import move_items
from shoal.site.browsers import FIREFOX_NAMES, find
from shoal.tree.snapshots import for_browser
from shoal.writers.firefox import write_firefox_backup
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

# Each script gets a path, and gives back Firefox's whole tree.
WITH_PLACES = """
const [path, done] = arguments;
const load = (name) => ChromeUtils.importESModule(`resource://gre/modules/${name}.sys.mjs`)[name];
const [json, html] = [load("BookmarkJSONUtils"), load("BookmarkHTMLUtils")];
const marks = PlacesUtils.bookmarks;
(async () => { SCRIPT; return PlacesUtils.promiseBookmarksTree(); })()
  .then(done, (error) => done(`${error}`));
"""
FILL_AND_BACK_UP = """
await marks.eraseEverything();
const link = (title, more) => ({title, url: `https://example.org/${title}`, ...more});
const folder = (title, ...children) => ({title, type: marks.TYPE_FOLDER, children});
const roots = {
  [marks.toolbarGuid]: [link("wiki", {keyword: "w", postData: "q=%s"}),
    {type: marks.TYPE_SEPARATOR}, folder("Work", link("payroll", {tags: ["money", "büro"]})),
    {title: "Go", url: "javascript:go()"}],
  [marks.menuGuid]: [folder("Sky", link("comet"), link("galaxy"), folder("Someday"))],
  [marks.unfiledGuid]: [folder("Work", link("meeting"), link("comet", {title: "Again"}))],
  [marks.mobileGuid]: [folder("Trips", link("ferry", {dateAdded: new Date(1500000000123)}))],
};
for (const [guid, children] of Object.entries(roots)) await marks.insertTree({guid, children});
await json.exportToFile(path)"""

RESTORE = "await json.importFromFile(path, {replace: true})"
WIPES_OTHER_DEVICES = 'return load("PlacesSyncUtils").bookmarks.shouldWipeRemote()'


@pytest.fixture
def firefox(tmp_path):
    if not find(FIREFOX_NAMES):
        pytest.skip("Firefox is not installed")
    downloads = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path)}
    with started_firefox(tmp_path, **downloads) as session:
        yield session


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
        [address, title]
        for address, title, folders in held
        if "Bookmarks bar" in folders or "toolbarFolder" in folders
    ]
    assert on_toolbar == [
        ["https://a.example/?x=1&copy=2", 'Fish & <chips> "à la" 東京'],
        ["javascript:void(1)", "Tool"],
    ]
    filed = {address: (title, folders[2:]) for address, title, folders in held}
    assert len(held) == len(items) + 1
    for item in (item for item in items if item["folder"] != ["Bookmarks bar"]):
        assert filed[item["url"]] == (item["title"], item["group"])


@pytest.fixture
def run(firefox, tmp_path):
    def run(script, name):
        with firefox.using_context("chrome"):
            program = WITH_PLACES.replace("SCRIPT", script)
            return firefox.execute_async_script(program, [str(tmp_path / name)], sandbox=None)

    return run


@pytest.fixture
def restore(run, tmp_path):
    def restore(person):
        person.html()  # so that Shoal remembers the export
        written = write_firefox_backup(for_browser(person.library), person.library)
        (tmp_path / "back.json").write_text("".join(written), "utf-8")
        return run(RESTORE, "back.json")

    return restore


def in_menu(places):
    return places["children"][0]["children"]


def test_restore_puts_a_backup_back_exactly_and_the_next_export_is_recognised(
    run, restore, tmp_path
):
    def kept(node):
        """Firefox sets the dates of change of roots and tagged links, and the rest are its own."""
        if node["type"].endswith("separator"):
            return "-"
        fields = ["guid", "title", "uri", "tags", "keyword", "postData"]
        fields += [] if "root" in node else ["dateAdded"]
        return [*map(node.get, fields), [kept(child) for child in node.get("children", ())]]

    before = run(FILL_AND_BACK_UP, "first.json")
    person = Person((tmp_path / "first.json").read_text("utf-8"))
    assert len(person.library.items) == 6
    assert kept(restore(person)) == kept(before)

    person.do(move_items, [key("galaxy")], person.group("Someday"))
    tidy = person.export()
    (sky,) = restore(person)["children"][0]["children"]
    assert [each["title"] for each in sky["children"][1]["children"]] == ["galaxy"]
    run("await html.exportToFile(path)", "later.html")
    report = person.drop((tmp_path / "later.html").read_text("utf-8"))
    assert (report.added, report.updated, person.deleted()) == (0, 0, set())
    assert person.export() == tidy


def test_restore_loses_only_what_the_steps_count(run, restore, tmp_path):
    addresses = [*REFUSED, *TAKEN, LONGEST, *TOO_LONG]
    links = [link(address, title=f"Link {n}", index=n) for n, address in enumerate(addresses)]
    sky = folder("Sky", link(url("comet")), id=7, guid="skyskyskysky")
    (tmp_path / "raw.json").write_text(backup(folder("Odd", *links)), "utf-8")
    assert not run(WIPES_OTHER_DEVICES, "")
    (odd,) = in_menu(run(RESTORE, "raw.json"))
    assert [addresses[int(each["title"][5:])] for each in odd["children"]] == [*TAKEN, LONGEST]
    assert run(WIPES_OTHER_DEVICES, "")

    tags = "Bach, J. S.", "😀" * 51
    person = Person(backup(folder("Odd", *links), link("place:folder=7"), sky))
    person.drop(tagged("comet", *tags))
    odd, query, sky = in_menu(restore(person))
    assert len(odd["children"]) == len(addresses) - len(TOO_LONG)
    assert query["uri"] == f"place:parent={sky['guid']}"
    assert sky["children"][0]["tags"] == f"Bach; J. S.,{'😀' * 49}…"

    run("await json.exportToFile(path)", "later.json")
    person.drop((tmp_path / "later.json").read_text("utf-8"))
    kept = [each.url for each in for_browser(person.library).links()]
    assert [kept.count(address) for address in REFUSED + TOO_LONG] == [1] * len(REFUSED + TOO_LONG)
    assert (person.library.items[key("comet")].tags, person.deleted()) == (tags, set())
