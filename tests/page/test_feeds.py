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


def ask(app, entry, fields):
    """Returns the report."""
    fill_in(app, entry, fields)
    app.job(lambda: submit(app))
    return app.page.inner_text("#report")


def stop(app, web, start, button="#stop"):
    """Once a request hangs."""
    web.is_hanging.clear()
    start()
    while not web.is_hanging.is_set():
        app.page.wait_for_timeout(50)
    app.page.click(button)
    app.wait()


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
    assert "could not be reached" in ask(app, "A feed", {"Address": "https://nowhere.example/"})
    assert "CORS" in ask(app, "A feed", {"Address": web.url + "/closed"})
    app.page.click("text=Other ways to read it")
    expect(app.page.locator("dialog")).to_contain_text("FreshRSS")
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
    app.click("#feeds >> text=Refresh")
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
    app.click("#feeds >> text=Refresh")
    for showing, listed in {
        "starred": ["Flash"],
        "new": ["Later"],
        "unread": ["Later", "Flash"],
    }.items():
        app.job(lambda showing=showing: app.page.select_option("[aria-label=Show]", showing))
        assert app.page.locator(".story span").all_inner_texts() == listed

    app.job(lambda: app.page.select_option("[aria-label=Feed]", ""))
    before = app.items()
    web.routes["/b"] = rss(story("Cancelled"))
    stop(app, web, lambda: app.page.click("#feeds >> text=Refresh"), "#cancel")
    assert app.items() == before
    stop(app, web, lambda: app.page.click("#feeds >> text=Refresh"))
    assert "Stopped after" in app.page.inner_text("#report")


def test_hiding_the_layer_and_expiry(app):
    old = story("Old news", more="<pubDate>Thu, 14 Mar 2019 09:00:00 GMT</pubDate>")
    app.add(("feed.xml", rss(old, story("Fresh news"))))
    app.click("#tabs >> text=Feeds")
    shown = app.export("png").read_bytes()
    app.job(lambda: app.page.uncheck("text=Show entries on the Map"))
    assert len(app.export("png").read_bytes()) < len(shown)
    app.page.click("#feeds >> text=Manage")
    app.job(lambda: app.page.select_option("dialog select", "30"))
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
    app.job(lambda: submit(app))
    assert app.page.inner_text("#report").count("Not followed") == 2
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
    expect(app.page.locator("#progress")).to_contain_text("waiting 5 s", timeout=30_000)
    app.page.click("#stop")
    app.wait()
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
    app.job(lambda: submit(app))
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
        app.click("#published")
    finally:
        published.unlink()
    assert titles(app) == ["Published"]
