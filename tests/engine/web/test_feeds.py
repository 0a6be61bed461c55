import asyncio

import pytest
from msgspec.structs import replace

from local_host import LocalHost
from sample_files import NOW, drop, opml, page, read, rss, run, story, titles
from shoal.engine.session import Session
from shoal.engine.web.feeds import list_entries, refresh, subscribe
from shoal.model.errors import RefusalError
from shoal.model.expiry import KEEP_DAYS, expire
from shoal.model.wording import DAY
from shoal.protocol.jobs.web import ListRequest, Refresh, Subscribe
from shoal.protocol.network import Answer, BlockedError
from shoal.writers.opml import write_opml

A, B = "https://a.example/feed", "https://b.example/feed"


def subscribed(web, address=A):
    session = Session(LocalHost(web=web))
    return session, run(session, subscribe, Subscribe(address, NOW)).report


def refreshed(session, now=NOW + 1):
    return run(session, refresh, Refresh(tuple(session.library.feeds), now)).report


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
            item, starred=item.title == "starred", edited=item.title == "edited"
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
