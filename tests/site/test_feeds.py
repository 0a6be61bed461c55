import gzip
from email.utils import formatdate
from time import time

import pytest

from fetching import fetch as fetch_in_page
from sample_files import drop, opml, page, rss, story, titles
from shoal.editor.commands.feeds import unsubscribe
from shoal.engine.web.feeds import refresh
from shoal.protocol import network
from shoal.protocol.jobs.web import Refresh
from shoal.site.feeds import main
from web_server import Reply, web_server


@pytest.fixture
def web():
    with web_server() as server:
        yield server


@pytest.fixture
def fetch(web, tmp_path):
    """Runs the command on all the server's routes, and drops its file on an empty library."""

    def fetched(*options, listed_paths=None, session=None):
        (listed := tmp_path / "list.opml").write_text(
            opml(*(web.url + path for path in listed_paths or web.routes))
        )
        status = main([str(listed), "--out", str(out := tmp_path / "out.json"), *options])
        return status, drop({"out": out.read_bytes()}, session)[0]

    return fetched


def aged(title, days):
    return story(title, more=f"<pubDate>{formatdate(time() - days * 86_400)}</pubDate>")


def test_one_failure_does_not_stop_the_rest(web, fetch, monkeypatch):
    monkeypatch.setattr(network, "MAX_ANSWER_BYTES", 1000)
    packed = {"Content-Encoding": "gzip"}
    web.routes = {
        "/good": Reply(gzip.compress(rss(story("One")).encode()), cors=False, headers=packed),
        "/empty": rss(),
        "/slow": Reply(hangs=True),
        "/gone": Reply(status=410),
        "/text": "Hello there",
        "/large": rss(story("Large" * 300)),
        "/bomb": Reply(gzip.compress(b" " * 9999), headers=packed),
    }
    status, session = fetch("--timeout", "1")
    problems = {
        feed.url.removeprefix(web.url): feed.problem for feed in session.library.feeds.values()
    }
    assert (status, titles(session), problems["/good"], problems["/empty"]) == (0, ["One"], "", "")
    for path, cause in {
        "/slow": "within 1",
        "/gone": "410",
        "/text": "feed",
        "/large": "larger",
        "/bomb": "larger",
    }.items():
        assert cause in problems[path]


def test_an_unchanged_feed_is_not_sent_again(web, fetch):
    validators = {"ETag": '"1"', "Last-Modified": formatdate(0, usegmt=True)}
    web.routes["/a"] = Reply(rss(story("One")), headers=validators)
    fetch()
    web.routes["/a"] = Reply(status=304)
    assert titles(fetch()[1]) == ["One"]
    sent = web.requests[-1].headers
    assert [sent["If-None-Match"], sent["If-Modified-Since"]] == list(validators.values())
    fetch("--days", "0")
    assert "If-None-Match" not in web.requests[-1].headers


def test_entries_are_kept_for_thirty_days_through_changes_and_failures(web, fetch, capsys):
    web.routes["/a"] = rss(aged("Recent", 29), aged("Old", 31))
    fetch()
    assert "Left out 1 older" in capsys.readouterr().out
    web.routes["/a"] = rss(aged("New", 0))
    fetch()
    web.routes["/a"] = Reply(status=500)
    status, session = fetch()
    assert (status, titles(session)) == (1, ["New", "Recent"])


def test_it_overwrites_no_other_file_and_reads_no_local_one(tmp_path, capsys):
    (listed := tmp_path / "list.opml").write_text(opml("https://example.org/feed"))
    assert main([str(listed), "--out", str(listed)]) == 2
    assert "some other file" in capsys.readouterr().err
    listed.write_text(opml(listed.as_uri()))
    assert main([str(listed), "--out", str(tmp_path / "out.json")]) == 2


def paths(web):
    return [request.path for request in web.requests]


def test_a_feed_that_is_gone_or_asks_for_time_is_left_alone(web, fetch):
    web.routes = {
        "/gone": Reply(status=410),
        "/busy": Reply(status=429, headers={"Retry-After": 3600}),
        "/closed": Reply(status=503, headers={"Retry-After": formatdate(time() + 3600)}),
        "/down": Reply(status=503),
    }
    fetch()
    web.requests.clear()
    _, session = fetch()
    assert paths(web) == ["/down"]
    assert all(feed.problem for feed in session.library.feeds.values())


@pytest.mark.parametrize(
    ("first", "asked_next"),
    [
        (Reply(status=301, headers={"Location": "/feed"}), ["/feed"]),
        (Reply(status=302, headers={"Location": "/feed"}), ["/a", "/feed"]),
        (page("A", head='<link rel=alternate type=application/rss+xml href="/feed">'), ["/feed"]),
    ],
)
def test_it_remembers_where_a_feed_is_for_good(web, fetch, first, asked_next):
    web.routes = {"/a": first, "/feed": rss(story("One"))}
    _, session = fetch(listed_paths=["/a"])
    web.requests.clear()
    fetch(listed_paths=["/a"], session=session)
    assert (paths(web), titles(session)) == (asked_next, ["One"])
    assert [feed.url for feed in session.library.feeds.values()] == [web.url + "/a"]


def test_an_edited_headline_is_one_entry_in_the_file(web, fetch):
    for title in ("Bridge closes", "Harbour crossing shut for a year"):
        date = f"<pubDate>{formatdate(time() // 9999 * 9999)}</pubDate><guid>1</guid>"
        web.routes["/a"] = rss(story(title, "https://example.org/1", date))
        _, session = fetch()
    assert titles(session) == [title]


def test_the_headers_charset_is_used(web, fetch):
    kind = {"Content-Type": "text/xml; charset=iso-8859-1"}
    web.routes["/a"] = Reply(rss(story("Ça à Ölü")).encode("latin-1"), headers=kind)
    assert titles(fetch()[1]) == ["Ça à Ölü"]


def test_its_file_does_not_subscribe_again(web, fetch):
    web.routes["/a"] = rss(story("One"))
    _, session = fetch()
    session.library.apply(unsubscribe(*session.library.feeds.values(), 0))
    web.routes["/a"] = rss(story("Two"))
    fetch(session=session)
    assert (session.library.feeds, titles(session)) == ({}, ["One"])


def test_a_refresh_that_is_refused_does_not_fail_a_feed_that_the_command_reads(web, fetch):
    web.routes["/a"] = rss(story("One"))
    session, _ = drop({"list": opml(web.url + "/a")})
    session.host.web = lambda _: network.BlockedError("CORS")

    def problems_after_refresh():
        feeds = session.library.feeds
        fetch_in_page(session, refresh, Refresh(tuple(feeds.values())), int(time()) + 999)
        return [feed.problem for feed in feeds.values()]

    assert problems_after_refresh() == ["CORS"]
    fetch(session=session)
    assert problems_after_refresh() == [""]
