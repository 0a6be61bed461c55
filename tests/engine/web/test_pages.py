import asyncio

import pytest
from msgspec.structs import replace

from fetching import fetch
from local_host import LocalHost
from sample_files import PROSE, drop, netscape, opml, page, titles
from shoal.engine.library_index import index_library
from shoal.engine.session import Session
from shoal.engine.web.pages import crawl
from shoal.protocol.jobs.web import Crawl
from shoal.protocol.network import Answer, StoppedError

SITE = "https://a.example/"


def linking(title, *hrefs):
    return page(title, "".join(f'<p><a href="{href}">{href}</a></p>' for href in hrefs))


def crawled(web, start=SITE, **limits):
    session = Session(LocalHost(web=web))
    report = fetch(session, crawl, Crawl(start, **{"hops": 5, "pages": 20} | limits))
    return (
        session,
        report,
        [url.removeprefix(SITE) for url, _ in session.host.requests if "robots" not in url],
    )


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
    assert [round(wait) for wait in session.host.waits] == [2] * 6  # robots.txt too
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
    assert session.host.requests == [
        (SITE, True),
        (SITE + "robots.txt", False),
        (SITE + "a", False),
    ]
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
    fetch(session, crawl, Crawl(SITE))
    (item,) = session.library.items.values()
    assert (item.title, item.kind, bool(item.body), len(session.host.blobs)) == (
        "Mine",
        "bookmark",
        True,
        1,
    )


def test_a_crawl_keeps_out_of_what_robots_txt_closes_but_fetches_the_page_asked_for():
    rules = "User-agent: *\nDisallow: /$\nDisallow: /*b\nCrawl-delay: 7"
    session, report, asked = crawled(WEB | {SITE + "robots.txt": rules}, hops=1)
    assert asked == ["", "a"]
    assert "robots.txt" in report.problems[0].cause
    assert round(max(session.host.waits)) == 7


def bookmarked(url, title="Mine", more=""):
    return drop({"a": netscape(f'<DT><A HREF="{url}">{title}</A>{more}')})[0]


def add_page(session, typed, html, found_at=None):
    session.host.web = lambda url: Answer(found_at or url, 200, html.encode())
    return fetch(session, crawl, Crawl(typed))


@pytest.mark.parametrize(
    ("saved", "typed", "found_at"),
    [
        (SITE + "old", SITE + "old", "https://b.example/new"),
        (SITE + "a#part", SITE + "a#part", SITE + "a"),
        (SITE + "a#part", SITE + "a", SITE + "a"),
        ("https://a.example", "a.example", SITE),
        (SITE + "a", SITE + "a/", SITE + "a/"),
        (SITE + "caf%C3%A9", SITE + "café", SITE + "caf%C3%A9"),
        (SITE + "café", SITE + "caf%c3%a9", SITE + "caf%c3%a9"),
        ("https://bücher.example/a", "xn--bcher-kva.example/a", "https://xn--bcher-kva.example/a"),
        ("http://www.a.example/a", "https://short.example/1", SITE + "a"),
    ],
)
def test_a_page_finds_its_bookmark_however_the_address_is_spelt(saved, typed, found_at):
    session = bookmarked(saved)
    report = add_page(session, typed, page("Theirs"), found_at)
    (item,) = session.library.items.values()
    assert (item.url, item.title, bool(item.body), report.updated) == (saved, "Mine", True, 1)
    assert list(session.host.blobs) == [item.body]
    assert add_page(session, typed, page("Theirs"), found_at).already_there == 1


def test_fetched_text_is_indexed_at_once():
    session = bookmarked(SITE, more="<DD>My remark")
    before = asyncio.run(index_library(session, session.library))
    add_page(session, SITE, page("Theirs"))
    assert asyncio.run(index_library(session, session.library)) is not before


WALL = page("Sign in", "<p>Please sign in with your password to read this.</p>")


@pytest.mark.parametrize("wall_at", [SITE + "a", SITE + "login?next=a"])
def test_a_page_replaces_a_sign_in_wall_and_never_the_other_way(wall_at):
    session = Session(LocalHost())
    add_page(session, SITE + "a", WALL, wall_at)
    (wall,) = session.library.items.values()
    session.library.items[wall.id] = replace(wall, starred=True)
    assert add_page(session, SITE + "a", page("Rye")).updated == 1
    assert add_page(session, SITE + "a", WALL, wall_at).problems
    (item,) = session.library.items.values()
    assert (item.title, item.starred, item.text[:20]) == ("Rye", True, PROSE[:20])
    assert b"password" not in session.host.blobs[item.body]


def test_a_new_text_leaves_the_old_one_stored_for_undo():
    session = Session(LocalHost())
    add_page(session, SITE, page("Rye", f"<p>{PROSE} First.</p>"))
    (before,) = session.library.items.values()
    add_page(session, SITE, page("Rye", f"<p>{PROSE} Second.</p>"))
    (after,) = session.library.items.values()
    assert b"First" in session.host.blobs[before.body]
    assert b"Second" in session.host.blobs[after.body]


def test_the_headers_charset_is_used():
    html = page("Größe à côté", "<p>ÄÖÜ</p>").encode("latin-1")
    answer = Answer(SITE, 200, html, content_type='text/html; charset="ISO-8859-1"')
    session, report, _ = crawled({SITE: answer})
    assert (titles(session), report.problems) == (["Größe à côté"], [])


def test_a_crawl_asks_for_no_address_that_carries_a_token():
    web = {SITE: linking("home", "a", "unsubscribe?token=abc"), f"{SITE}a": linking("a")}
    assert crawled(web)[2] == ["", "a"]
