import asyncio

import pytest
from msgspec.structs import replace

from fetching import download, fetch
from filing import put_filings
from local_host import LocalHost
from sample_files import NOW, drop, opml, page, read, rss, run, story, titles
from shoal.editor.commands.feeds import unsubscribe
from shoal.engine.groups.filing import Filing
from shoal.engine.session import Session
from shoal.engine.web.feeds import refresh, subscribe
from shoal.engine.web.merge import merge_downloaded
from shoal.engine.web.reading_list import list_entries
from shoal.language.wording import DAY
from shoal.model.errors import RefusalError
from shoal.model.settings import PROXY
from shoal.protocol.jobs.web import ListRequest, Refresh, Subscribe
from shoal.protocol.network import Answer, BlockedError
from shoal.tree.expiry import KEEP_DAYS, expire
from shoal.writers.opml import write_opml

A, B = "https://a.example/feed", "https://b.example/feed"


def subscribed(web, address=A):
    session = Session(LocalHost(web=web))
    return session, fetch(session, subscribe, Subscribe(address))


def refreshed(session, now=NOW + 1):
    return fetch(session, refresh, Refresh(tuple(session.library.feeds.values())), now)


def test_a_refresh_adds_only_new_entries_and_keeps_marks():
    session, _ = subscribed({A: rss(story("One"))}, "a.example/feed")
    (one,) = session.library.items.values()
    session.library.items[one.id] = replace(one, read=True)
    session.host.web[A] = Answer(
        "https://moved.example/", 200, rss(story("Two"), story("One")).encode()
    )
    report = refreshed(session)
    assert (report.added, report.already_there, session.library.items[one.id].read) == (1, 1, True)
    assert {item.feed for item in session.library.items.values()} == session.library.feeds.keys()
    for request in (ListRequest("unread", "mixed"), ListRequest("new", "interest", since=NOW)):
        ((listed,),) = asyncio.run(list_entries(session, request))
        assert session.library.items[listed].title == "Two"


def test_each_feed_has_its_own_status_which_clears():
    session, _ = drop({"list": opml(A, B)})
    assert not session.host.requests
    session.host.web = {A: page("Parked"), B: rss(story("One"))}
    assert refreshed(session).added == 1
    assert {feed.url: bool(feed.problem) for feed in session.library.feeds.values()} == {
        A: True,
        B: False,
    }
    session.host.web[A] = rss()
    refreshed(session, NOW + 2)
    assert not any(feed.problem for feed in session.library.feeds.values())


def test_a_site_leads_to_its_feed_but_never_to_a_private_one():
    links = "".join(
        f'<link rel="alternate" type="application/rss+xml" href="{href}">'
        for href in ("http://nas.local/", "/feed")
    )
    session, _ = subscribed(
        {"https://a.example/": page("A", head=links), A: rss(story("One"))}, "https://a.example/"
    )
    assert session.host.requests == [("https://a.example/", True), (A, True)]
    assert [feed.url for feed in session.library.feeds.values()] == [A]


def test_a_blocked_feed_is_kept_for_the_feeds_command_and_a_wrong_address_is_not():
    assert subscribed({A: BlockedError("CORS")})[1].feeds_added == 1
    assert not subscribed({})[1].feeds_added
    with pytest.raises(RefusalError, match="not a web address"):
        subscribed({}, "javascript:alert(1)")


def test_entries_expire_for_good_unless_starred_latched_or_edited():
    date = "<pubDate>Fri, 15 Jan 2027 00:00:00 GMT</pubDate>"
    feed = rss(
        story("undated"),
        *(story(name, more=date) for name in ("plain", "starred", "edited", "latched")),
    )
    session, _ = subscribed({A: feed})
    library = session.library
    for item in list(library.items.values()):
        library.items[item.id] = replace(
            item, starred=item.title == "starred", edited=("title",) * (item.title == "edited")
        )
        library.cards[item.id] = replace(library.cards[item.id], latched=item.title == "latched")
    assert not expire(library, NOW + 999 * DAY)
    library.apply(KEEP_DAYS.change(7))
    assert not expire(library, NOW + 6 * DAY)
    library.apply(expire(library, NOW + 8 * DAY))
    refreshed(session, NOW + 8 * DAY)
    assert titles(session) == ["edited", "latched", "starred"]


def test_opml_goes_out_as_it_came_in():
    outline = (
        f'<outline text="&lt;b> &quot;A&quot; &amp;" xmlUrl="{A}?a=1&amp;copy=2" htmlUrl="{B}"/>'
    )
    listed = f'<opml><outline text="News"><outline text="Near">{outline}</outline></outline></opml>'
    library = drop({"list": listed})[0].library
    assert read(*write_opml(library)).feeds == list(library.feeds.values()) == read(listed).feeds


def test_an_entry_that_the_person_refiled_does_not_expire():
    session, _ = subscribed({A: rss(story("Refiled"), story("Plain"))})
    library = session.library
    ids = {item.title: item.id for item in library.items.values()}
    put_filings(library, {ids["Refiled"]: Filing(placed="person")})
    library.apply(KEEP_DAYS.change(1))
    assert list(expire(library, NOW + 2 * DAY).items) == [ids["Plain"]]


def test_what_the_person_does_during_a_refresh_stands():
    session, _ = subscribed({A: rss(story("One")), B: rss()})
    fetch(session, subscribe, Subscribe(B))
    library = session.library
    session.host.web = {A: rss(story("One"), story("Two")), B: rss(story("Unwanted"))}
    downloaded = download(session, refresh, Refresh(tuple(library.feeds.values())))
    (one,) = library.items.values()
    library.items[one.id] = replace(one, starred=True)
    library.apply(unsubscribe(next(f for f in library.feeds.values() if f.url == B), NOW))
    run(session, merge_downloaded, downloaded)
    assert (titles(session), library.items[one.id].starred) == (["One", "Two"], True)
    assert [feed.url for feed in library.feeds.values()] == [A]


def test_only_subscribing_brings_back_a_feed_that_was_left():
    session, _ = subscribed({A: rss(story("One"))})
    session.library.apply(unsubscribe(*session.library.feeds.values(), NOW))
    assert "unsubscribed" in drop({"list": opml(A)}, session)[1].report.problems[0].cause
    assert not session.library.feeds
    report = fetch(session, subscribe, Subscribe(A))
    assert (report.feeds_added, report.added) == (1, 0)


def test_a_proxy_finds_the_feed_of_a_site_that_refused():
    site, proxy = "https://a.example/", "https://proxy.example/"
    session, _ = subscribed(lambda _: BlockedError("CORS"), site)
    session.library.apply(PROXY.change(proxy))
    link = '<link rel="alternate" type="application/rss+xml" href="/feed">'
    proxied = {proxy + site: page("A", head=link), proxy + A: rss(story("One"))}
    session.host.web = lambda url: proxied.get(url, BlockedError("CORS"))
    assert refreshed(session).added == 1
    assert [(feed.url, feed.problem) for feed in session.library.feeds.values()] == [(A, "")]


def test_progress_names_the_feed_that_hangs():
    class SlowHost(LocalHost):
        async def fetch(self, url, *_):
            for _ in range(20 if url == A else 1):
                await asyncio.sleep(0)
            return await super().fetch(url)

    session, _ = drop({"list": opml(A, B)}, Session(SlowHost(web={A: rss(), B: rss()})))
    download(session, refresh, Refresh(tuple(session.library.feeds.values())))
    assert session.host.steps[-1] == (f"Fetching {A}", 0.5)
