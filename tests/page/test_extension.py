"""The extension in real browsers. Each is started once, and the tests take turns in it."""

import pytest

from bookmark_trees import url
from extension_tabs import READY, ChromiumTab, FirefoxTab, started_firefox
from messy_bookmarks import links
from shoal.site.browsers import FIREFOX_NAMES, find
from web_server import Reply, web_server

REMOVED = "Removed by Shoal"
FILLER = [f"more{number}=Sourdough loaf number {number}" for number in range(150)]
TREE = [
    ("Bread", links("bread", 4)),
    ("Space", links("space", 2)),
    ("Misc", [*links("bread", 0, 4), links("space", 2)[0]]),
    ("New folder", []),
    *FILLER,
    *links("space", 1, 2),
]
FEED = """<rss version="2.0"><channel><title>Letter</title>
<item><title>Rye in winter</title><link>https://example.org/rye</link></item></channel></rss>"""
PLANT = """
const plant = async (parentId, nodes) => { for (const {children, ...node} of nodes)
  await plant((await marks.create({parentId, ...node})).id, children ?? []); };
await plant(other, given)"""
WHOLE_TREE = """
const plain = ({id, title, url, dateAdded, children}) =>
  ({id, title, url: url ?? "", dateAdded, children: (children ?? []).map(plain)});
return (await marks.getTree())[0].children.map(plain).map((root) => ({...root, dateAdded: 0}))"""
# Something happens after so many of Apply's moves. If it never ends, nor does Apply.
AFTER_MOVES = """
const move = marks.move.bind(marks); let count = 0;
marks.move = async (...values) => {
  const moved = await move(...values);
  if (++count === given) { window.hasHappened = true; DEED }
  return moved;
}"""


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def tab(request, browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "chromium":
        started = ChromiumTab(browser, folder)
        yield prepared(started)
        started.close()
    elif find(FIREFOX_NAMES):
        with started_firefox(folder, **{"xpinstall.signatures.required": False}) as firefox:
            yield prepared(FirefoxTab(firefox, folder))
    else:
        pytest.skip("Firefox is not installed")


@pytest.fixture(autouse=True)
def no_faults(tab):
    yield
    assert (tab.faults, tab.text(".notice.error")) == ([], "")


def prepared(tab):
    """Planted, read and repaired, with all of that still to apply. Each test leaves it so."""
    tab.leave()
    tab.run(PLANT, as_nodes(TREE))
    if isinstance(tab, FirefoxTab):
        tab.run(
            "await marks.create({parentId: (await named('Bread')).id, index: 1, type: 'separator'})"
        )
        tab.as_browser(
            "PlacesUtils.tagging.tagURI(Services.io.newURI(given), ['büro', 'rye']);"
            "await PlacesUtils.keywords.insert({keyword: 'loaf', url: given})",
            url("more0"),
        )
    before = tree(tab)
    tab.open()
    tab.press("Accept all", "//*[@id='notices']")
    tab.until(READY)
    assert tree(tab) == before
    return tab


def as_nodes(entries):
    def node(entry):
        if isinstance(entry, tuple):
            return {"title": entry[0], "children": as_nodes(entry[1])}
        word, _, title = entry.partition("=")
        return {"url": url(word), "title": title}

    return [*map(node, entries)]


def tree(tab):
    return tab.run(WHOLE_TREE)


def places(roots):
    """Each node by its id, with the names of the folders above it."""

    def below(node, path):
        for child in node["children"]:
            yield child["id"], (child, path)
            yield from below(child, (*path, child["title"]))

    return {key: place for root in roots for key, place in below(root, ())}


def paths(tab, word):
    return [path for node, path in places(tree(tab)).values() if node["url"] == url(word)]


def assert_applied(tab):
    tab.act("preview")
    assert "as Shoal shows them" in tab.text("#notice-apply")
    assert paths(tab, "more0") != [()]


def test_apply_moves_by_id_and_revert_outlasts_a_restart(tab):
    before = tree(tab)
    tab.press("Apply…", "//header")
    tab.wait_for_text("dialog", f"in “{REMOVED}”")
    assert tree(tab) == before
    tab.press("Apply", "//dialog")
    tab.wait_for_text("#notices", "Applied to the browser")
    assert_applied(tab)
    was, now = places(before), places(tree(tab))
    assert all(now[key][0]["dateAdded"] == node["dateAdded"] for key, (node, _) in was.items())
    assert sorted(path[0] for path in paths(tab, "3002")) == [REMOVED, "Space"]
    if isinstance(tab, FirefoxTab):
        assert (
            tab.run("return (await marks.getChildren((await named('Bread')).id))[1].type")
            == "separator"
        )
        assert tab.as_browser(
            "return [PlacesUtils.tagging.getTagsForURI(Services.io.newURI(given)).sort(),"
            "(await PlacesUtils.keywords.fetch({url: given})).keyword]",
            url("more0"),
        ) == [["büro", "rye"], "loaf"]
    tab.restart()
    tab.open()
    tab.act("revert")
    assert tree(tab) == before


def test_closed_half_way_it_is_put_back_or_finished(tab):
    before = tree(tab)
    for choice in ("Put back", "Finish"):
        tab.run(AFTER_MOVES.replace("DEED", "await new Promise(() => {})"), 20)
        tab.run("document.querySelector('[data-action=apply]').click()")
        tab.until("window.hasHappened")
        tab.open()
        assert 0 < sum(path == () for _, path in places(tree(tab)).values()) - 10 < len(FILLER) - 10
        tab.press(choice, "//*[@id='banners']")
        tab.until(READY)
        assert tab.text("#banners") == ""
        if choice == "Finish":
            assert_applied(tab)
            tab.act("revert")
        assert tree(tab) == before


def test_a_change_in_the_browser_during_an_apply_is_left_alone_and_followed(tab):
    title = "Sourdough loaf number 149"
    meddling = f"await move((await named('{title}')).id, {{parentId: (await named('Space')).id}})"
    tab.run(AFTER_MOVES.replace("DEED", meddling), 5)
    tab.act("apply")
    assert "had changed there since: 1 change" in tab.text("#notice-apply")
    assert_applied(tab)
    tab.act("revert")
    assert (paths(tab, "more149"), paths(tab, "more0")) == ([("Space",)], [()])


def test_a_link_that_is_saved_loose_gets_a_folder_proposed(tab):
    tab.run(PLANT, as_nodes(links("space", 0, 1)))
    tab.wait_for_text("#notice-browser", "fits Space")
    assert paths(tab, "3000") == [()]


def test_many_links_with_no_title_bring_the_offer_to_fill_them_in(tab):
    tab.run(PLANT, as_nodes([f"untitled{number}=" for number in range(12)]))
    tab.wait_for_text("#notice-browser", "12 links have no title")


def test_feeds_and_link_checks_need_no_cors_and_send_no_cookie(tab):
    with web_server() as web:
        page = "<title>A title at last</title>"
        web.routes |= {
            "/feed": Reply(status=302, cors=False, headers={"Location": "/feed.xml"}),
            "/feed.xml": Reply(FEED, cors=False, headers={"Set-Cookie": "a=b"}),
            "/old": Reply(status=301, cors=False, headers={"Location": "new"}),
            "/new": Reply(page, cors=False, headers={"Content-Type": "text/html"}),
            "/gone": Reply(status=404, cors=False),
            "/login": Reply("Hello", headers={"Set-Cookie": "session=1"}),
        }
        tab.go_to(f"{web.url}/login")
        tab.leave()
        addresses = ["/old", "/gone", "/reset?token=abc"]
        local = [{"url": web.url + each, "title": ""} for each in addresses]
        tab.run(PLANT, [{"title": "Local", "children": local}])
        tab.open()
        web.requests.clear()
        tab.press("Add", "//header")
        tab.press("A feed…")
        tab.type("dialog input", f"{web.url}/feed")
        tab.allowing_sites(lambda: tab.press("Subscribe", "//dialog"))
        tab.wait_for_text("#report", "1 feed added")

        tab.click("//*[@id='outline']//*[text() = 'Local']")
        for asks_local in (False, True):
            tab.press("Organise")
            tab.press("Check links…")
            if asks_local:
                tab.click("//dialog//input[@type='checkbox']")
            tab.press("Check", "//dialog")
            tab.wait_for_text("#report", "1 dead" if asks_local else "3 skipped")
        assert "1 moved" in tab.text("#report")
        assert "1 link gained a title" in tab.text("#report")
        asked = [request for request in web.requests if request.path != "/favicon.ico"]
        assert sorted(each.path for each in asked) == [
            "/feed",
            "/feed.xml",
            "/gone",
            "/new",
            "/old",
        ]
        assert not [
            n for each in asked for n in ("Cookie", "Origin", "Referer") if n in each.headers
        ]


def test_save_this_page_keeps_one_bookmark_and_its_text_while_shoal_is_closed(tab):
    tab.leave()
    tab.allow_sites()  # in place of the press, which gives access to the one tab
    with web_server() as web:
        page = "<title>A starter</title><article><p>The zymurgy of wild yeast.</p></article>"
        web.routes["/starter"] = Reply(page, headers={"Content-Type": "text/html"})
        opening = "return (await api.tabs.create({url: given, active: false})).id"
        opened = f"chrome.tabs.get({tab.run(opening, f'{web.url}/starter')})"
        loaded = tab.until(
            f"{opened}.then((t) => t.status === 'complete' && t.title === 'A starter' && t)"
        )
        for _ in range(2):
            tab.save_page(loaded)
    assert tab.run("return (await marks.search({title: 'A starter'})).length") == 1
    tab.open()
    tab.search("zymurgy")
    tab.wait_for_text("body", "of wild yeast")
    assert tab.run("return api.storage.local.get()") == {}
