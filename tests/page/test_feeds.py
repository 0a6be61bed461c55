"""Each source, against servers on loopback."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from sample_files import PROSE, oai, oai_answer, opml, page, rss, story, wiki_answer
from shoal.site.feeds import main as fetch_feeds
from web_server import Reply, web_server

CLOSED, FAILING, SLOW = Reply("{}", cors=False), Reply(status=500), Reply(hangs=True)


@pytest.fixture
def web():
    with web_server() as server:
        yield server


def fill_in(app, entry, fields):
    app.page.click("[popovertarget=menu-add]")
    app.page.click(f"#menu-add >> text={entry}")
    for label, value in fields.items():
        app.page.locator("dialog").get_by_label(label).fill(str(value))


def submit(app):
    app.page.click("dialog [type=submit]")


def fetched(app, start):
    """Returns the report. A fetch does not hold the page's state, so its report is waited for."""
    app.page.evaluate("() => document.querySelector('#report')?.remove()")
    start()
    app.page.wait_for_selector("#report")
    app.wait()
    return app.page.inner_text("#report")


def ask(app, entry, fields):
    fill_in(app, entry, fields)
    return fetched(app, lambda: submit(app))


def refresh(app):
    app.page.click("#feeds >> text=Refresh")


def hang(app, web, start):
    web.is_hanging.clear()
    start()
    while not web.is_hanging.is_set():
        app.page.wait_for_timeout(50)


def stop(app, web=None, start=None):
    """Once a request hangs."""
    if start:
        hang(app, web, start)
    return fetched(app, lambda: app.page.click(".fetch button"))


def titles(app):
    return sorted(item["title"] for item in app.items())


def check_failures(app, web, path, entry, fields):
    """Closed to other origins, failing, and slow."""
    for reply, cause in ((CLOSED, "CORS"), (FAILING, "HTTP 500")):
        web.routes[path] = reply
        assert cause in ask(app, entry, fields)
    web.routes[path] = SLOW
    fill_in(app, entry, fields)
    stop(app, web, lambda: submit(app))
    assert "Stopped" in app.page.inner_text("#report")


def test_subscribing_and_the_ways_around_cors(app, web):
    web.routes = {"/open": rss(story("Open")), "/closed": Reply(rss(story("Closed")), cors=False)}
    app.page.context.add_cookies([{"name": "login", "value": "1", "url": web.url}])
    assert "1 added" in ask(app, "A feed", {"Address": web.url + "/open"})
    assert not {"Cookie", "Referer"} & set(web.requests[0].headers)
    check_failures(app, web, "/bad", "A feed", {"Address": web.url + "/bad"})
    app.page.context.route("https://nowhere.example/**", lambda route: route.abort())
    assert "could not be reached" in ask(app, "A feed", {"Address": "https://nowhere.example/"})
    assert "CORS" in ask(app, "A feed", {"Address": web.url + "/closed"})
    app.page.click("text=Other ways to read it")
    expect(app.page.locator("dialog")).to_contain_text("FreshRSS")
    command = app.page.inner_text("dialog code")
    with app.page.expect_download() as saved:
        app.page.click("dialog >> text=Export the file")
    assert command.endswith(" " + saved.value.suggested_filename)
    web.routes["/proxy"] = lambda request: rss(story("By proxy " + request.query["url"][-6:]))
    app.page.fill("dialog input", web.url + "/proxy?url={url}")
    app.job(lambda: submit(app))
    ask(app, "A feed", {"Address": web.url + "/closed"})
    assert titles(app) == ["By proxy closed", "Open"]


def test_refreshing_and_reading(app, web):
    shared = story("Harbour bridge closes for repairs")
    web.routes = {
        "/a": rss(shared, story("Flash"), title="A"),
        "/b": rss(shared + "<guid>b</guid>", title="B"),
    }
    web.routes |= {"/empty": rss(), "/closed": CLOSED, "/slow": SLOW}
    app.add(("feeds.opml", opml(*(web.url + path for path in web.routes))))
    assert not web.requests
    app.click("#tabs >> text=Feeds")
    web.routes["/slow"] = FAILING
    fetched(app, lambda: refresh(app))
    stories = app.page.locator(".stories > li")
    expect(stories).to_have_count(2)
    expect(stories.first).to_contain_text("Also in 1 other feed")
    app.click(".stories .star >> nth=1")
    app.click(".story >> nth=0")
    expect(app.page.locator(".stories > .unread")).to_have_count(1)
    app.page.click("#feeds >> text=Manage")
    expect(app.page.locator(".failed")).to_have_count(2)

    app.open()
    web.routes |= {"/a": rss(story("Later"), story("Flash"), title="A"), "/slow": SLOW}
    app.click("#tabs >> text=Feeds")
    app.job(lambda: app.page.select_option("[aria-label=Feed]", label="A"))
    fetched(app, lambda: refresh(app))
    for showing, listed in {
        "starred": ["Flash"],
        "new": ["Later"],
        "unread": ["Later", "Flash"],
    }.items():
        app.job(lambda showing=showing: app.page.select_option("[aria-label=Show]", showing))
        assert app.page.locator(".story span").all_inner_texts() == listed

    app.job(lambda: app.page.select_option("[aria-label=Feed]", ""))
    app.click("text=Mark all read")
    expect(stories).to_have_count(0)
    app.press("Control+z")
    expect(stories).to_have_count(2)

    hang(app, web, lambda: app.page.dblclick("#feeds >> text=Refresh"))
    expect(app.page.locator(".fetch")).to_contain_text("/slow")
    app.click(".stories .star >> nth=0")  # an edit, a search and an export, while a feed hangs
    app.search("Flash")
    assert titles(app) == ["Flash"]
    assert "Stopped after" in stop(app)
    app.search("")
    expect(app.page.locator(".star[aria-pressed=true]")).to_have_count(2)


def test_hiding_the_layer_and_expiry(app):
    old = story("Old news", more="<pubDate>Thu, 14 Mar 2019 09:00:00 GMT</pubDate>")
    app.add(("feed.xml", rss(old, story("Fresh news"))))
    app.click("#tabs >> text=Feeds")
    shown = app.export("png").read_bytes()
    app.job(lambda: app.page.uncheck("text=Show entries on the Map"))
    assert len(app.export("png").read_bytes()) < len(shown)
    app.page.click("#feeds >> text=Manage")
    for days in ("1", "30"):
        app.page.select_option("dialog select", days)
    app.page.click("text=Apply")
    assert len(app.items()) == 2
    app.job(lambda: app.page.click("button:text('Remove 1 entry')"))
    assert titles(app) == ["Fresh news"]


def test_adding_a_page_and_crawling(app, web):
    links = '<p><a href="/a">A</a> <a href="/closed">B</a> <a href="/slow">C</a></p>'
    web.routes = {
        "/": page("Home", links),
        "/a": page("Rye"),
        "/closed": CLOSED,
        "/slow": SLOW,
        "/empty": "",
    }
    ask(app, "A page", {"Address": web.url})
    assert titles(app) == ["Home"]
    fill_in(app, "A page", {"Address": web.url, "Links deep": 2, "Seconds apart": 0.2})
    stop(app, web, lambda: submit(app))
    assert titles(app) == ["Home", "Rye"]
    assert "empty" in ask(app, "A page", {"Address": web.url + "/empty"})
    check_failures(app, web, "/bad", "A page", {"Address": web.url + "/bad"})


def test_a_crawl_from_a_public_page_stays_off_this_machine(app, web):
    """The public site is made up, and answered inside the browser."""

    def answer(route):
        cors = {"Access-Control-Allow-Origin": "*"}
        if route.request.url.endswith("/moved"):
            route.fulfill(status=302, headers=cors | {"Location": web.url + "/b"})
        else:
            route.fulfill(
                body=page("Home", f'<a href="{web.url}/a">A</a><a href="/moved">B</a>'),
                headers=cors,
            )

    app.page.context.route("https://public.example/**", answer)
    fill_in(app, "A page", {"Address": "public.example/", "Links deep": 1, "Seconds apart": 0.2})
    app.page.uncheck("text=Stay on this site")
    assert fetched(app, lambda: submit(app)).count("Not followed") == 2
    assert not web.requests


def test_wikipedia(app, web):
    fields = {"Words": "tides", "Most articles": 25, "Language": web.url + "/api.php"}
    web.routes["/api.php"] = lambda request: Reply(
        wiki_answer(request.query), cors=request.query["origin"] == "*"
    )
    assert "25 added" in ask(app, "Search Wikipedia", fields)
    web.routes["/api.php"] = '{"batchcomplete": true}'
    assert "Nothing matches" in ask(app, "Search Wikipedia", fields)
    check_failures(app, web, "/api.php", "Search Wikipedia", fields)


def test_crossref(app, web):
    def to_loopback(route):
        moved = route.request.url.replace("https://api.crossref.org", web.url)
        route.fulfill(status=307, headers={"Location": moved, "Access-Control-Allow-Origin": "*"})

    app.page.context.route("https://api.crossref.org/**", to_loopback)
    for works, report in (
        ([{"DOI": "10.1000/a", "title": ["Tides"]}], "1 added"),
        ([], "Nothing matches"),
    ):
        web.routes["/works"] = json.dumps({"message": {"items": works}})
        assert report in ask(app, "Search Crossref", {"Words": "tides"})
    assert web.requests[0].query["query.bibliographic"] == "tides"
    check_failures(app, web, "/works", "Search Crossref", {"Words": "tides"})


def test_harvesting(app, web):
    busy = Reply(
        status=503, headers={"Retry-After": 0, "Access-Control-Expose-Headers": "Retry-After"}
    )
    deleted = '<record><header status="deleted"/></record>'
    answers = iter([oai("A", token="t", more=deleted), busy, oai("B", token="t")])
    web.routes["/oai"] = lambda _: next(answers)
    fields = {"OAI-PMH address": web.url + "/oai"}
    report = ask(app, "Harvest", fields)
    assert all(part in report for part in ("2 added", "1 skipped: deleted", "circle"))
    web.routes["/oai"] = oai_answer('<error code="noRecordsMatch"/>')
    assert "Nothing matches" in ask(app, "Harvest", fields)
    web.routes["/oai"] = Reply(status=503, headers={"Retry-After": 0})  # hidden from the page
    fill_in(app, "Harvest", fields)
    submit(app)
    expect(app.page.locator(".fetch")).to_contain_text("waiting 5 s")
    stop(app)
    check_failures(app, web, "/oai", "Harvest", fields)


def test_the_bookmarklet_asks_first(app, web):
    web.routes["/rye"] = Reply(
        page("Rye 100%", f"<p>{PROSE}</p><p id=part>&lt;b>Cr&egrave;me</p>"), cors=False
    )
    fill_in(app, "The bookmarklet", {})
    script = app.page.get_attribute(".bookmarklet", "href")
    app.page.goto(web.url + "/rye")
    app.page.evaluate("() => getSelection().selectAllChildren(part)")
    with app.page.context.expect_page() as opened:
        app.page.evaluate("script => { location.href = script; }", script)
    app.page = opened.value
    app.wait()
    expect(app.page.locator("dialog")).to_contain_text("Add this selection?")
    assert not app.items()
    fetched(app, lambda: submit(app))
    (item,) = app.items()
    assert (item["title"], item["text"], item["url"]) == ("Rye 100%", "<b>Crème", web.url + "/rye")
    assert "#" not in app.page.url


def test_published_feeds_are_offered(app, web, built):
    web.routes["/closed"] = Reply(rss(story("Published")), cors=False)
    listed = app.write("public-feeds.opml", opml(web.url + "/closed"))
    published = built / "public-feeds.json"
    with ThreadPoolExecutor() as elsewhere:  # Playwright holds this thread's event loop
        elsewhere.submit(fetch_feeds, [str(listed), "--out", str(published)]).result()
    try:
        app.page.click("[popovertarget=menu-add]")
        fetched(app, lambda: app.page.click("#published"))
    finally:
        published.unlink()
    assert titles(app) == ["Published"]


def test_checking_links(app, web):
    latin = {"Content-Type": "text/html; charset=iso-8859-1"}
    web.routes = {"/a": Reply(page("Größe à côté").encode("latin-1"), headers=latin), "/b": CLOSED}
    app.add(("links.txt", "\n".join(web.url + path for path in ("/a", "/b", "/missing"))))

    def check(private):
        app.page.click("[popovertarget=menu-organise]")
        app.page.click("text=Check links…")
        app.page.set_checked("dialog [type=checkbox]", private)
        return fetched(app, lambda: submit(app))

    assert "3 skipped" in check(private=False)
    assert not web.requests
    assert "1 alive, 1 dead, 1 unknown" in check(private=True)
    items = {item["url"].removeprefix(web.url): item for item in app.items()}
    assert (items["/a"]["title"], items["/missing"]["proposal"]["why"]) == ("Größe à côté", "dead")
    app.page.click("text=Other ways to read it")
    expect(app.page.locator("dialog")).to_contain_text("build.py links shoal-workspace")
