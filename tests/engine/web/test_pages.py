from local_host import LocalHost
from sample_files import NOW, drop, netscape, opml, page, run, titles
from shoal.engine.session import Session
from shoal.engine.web.pages import crawl
from shoal.protocol.jobs.web import Crawl
from shoal.protocol.network import StoppedError

SITE = "https://a.example/"


def linking(title, *hrefs):
    return page(title, "".join(f'<p><a href="{href}">{href}</a></p>' for href in hrefs))


def crawled(web, start=SITE, **limits):
    session = Session(LocalHost(web=web))
    report = run(session, crawl, Crawl(start, NOW, **{"hops": 5, "pages": 20} | limits)).report
    return session, report, [url.removeprefix(SITE) for url, _ in session.host.requests]


GRAPH = {
    "": ["a", "b#top", "b", "https://b.example/"],
    "a": ["c", "d", "/"],
    "b": ["d"],
    "c": ["e"],
    "d": [],
    "e": [],
}
WEB = {SITE + name: linking(name or "home", *links) for name, links in GRAPH.items()}


def test_nearer_and_more_linked_pages_come_first_at_a_pace():
    session, _, asked = crawled(WEB, pause=2)
    assert asked == ["", "a", "b", "d", "c", "e"]
    assert [round(wait) for wait in session.host.waits] == [2] * 5
    assert {item.title: item.hops for item in session.library.items.values()}["e"] == 3


def test_limits():
    assert crawled(WEB, hops=0)[2] == [""]
    assert crawled(WEB, pages=2)[2] == ["", "a"]
    assert crawled(WEB, hops=1, same_site=False)[2] == ["", "a", "b", "https://b.example/"]


def test_stop_keeps_what_has_arrived():
    session, report, _ = crawled(WEB | {SITE + "b": StoppedError()})
    assert titles(session) == ["a", "home"]
    assert "Stopped" in report.problems[0].cause


def test_a_public_page_leads_to_no_private_address_even_by_a_redirect():
    web = {SITE: linking("home", "http://10.0.0.7/", "http://localhost:8000/", "a")}
    session, report, _ = crawled(web, same_site=False)
    assert session.host.requests == [(SITE, True), (SITE + "a", False)]
    assert sum("private" in problem.cause for problem in report.problems) == 2


def test_a_private_page_may_lead_to_its_neighbours():
    assert crawled({"http://wiki.lan/": linking("home", "a")}, "http://wiki.lan/")[2][1:] == [
        "http://wiki.lan/a"
    ]


def test_a_linked_list_adds_neither_bookmarks_nor_subscriptions():
    web = {
        SITE: linking("home", "a", "b"),
        SITE + "a": opml(SITE),
        SITE + "b": "https://x.example/",
    }
    session, _, _ = crawled(web)
    assert (titles(session), session.library.feeds) == (["home"], {})


def test_fetching_a_bookmark_gives_it_a_body():
    session, _ = drop({"a": netscape(f'<DT><A HREF="{SITE}">Mine</A>')})
    session.host.web = WEB
    run(session, crawl, Crawl(SITE, NOW))
    (item,) = session.library.items.values()
    assert (item.title, item.kind, item.has_body, len(session.host.blobs)) == (
        "Mine",
        "bookmark",
        True,
        1,
    )
