import gzip
from email.utils import formatdate
from time import time

import pytest

from sample_files import drop, opml, rss, story, titles
from shoal.site import feed_download
from shoal.site.feeds import main
from web_server import Reply, web_server


@pytest.fixture
def web():
    with web_server() as server:
        yield server


@pytest.fixture
def fetch(web, tmp_path):
    """Runs the command on all the server's routes, and drops its file on an empty library."""

    def fetched(*options):
        (listed := tmp_path / "list.opml").write_text(
            opml(*(web.url + path for path in web.routes))
        )
        status = main([str(listed), "--out", str(out := tmp_path / "out.json"), *options])
        return status, drop({"out": out.read_bytes()})[0]

    return fetched


def aged(title, days):
    return story(title, more=f"<pubDate>{formatdate(time() - days * 86_400)}</pubDate>")


def test_one_failure_does_not_stop_the_rest(web, fetch, monkeypatch):
    monkeypatch.setattr(feed_download, "MAX_ANSWER_BYTES", 1000)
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
