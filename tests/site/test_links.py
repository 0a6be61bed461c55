"""The links command, against a server on loopback. No name is really looked up."""

import asyncio
import socket
from pathlib import Path
from zipfile import ZipFile

import pytest
from msgspec import json

from sample_files import page
from shoal.engine.web.links import checker
from shoal.readers.feeds.link_report import LinkReport
from shoal.site import links
from shoal.site.link_sources import links_in
from web_server import Reply, web_server


@pytest.fixture
def web(monkeypatch):
    """Only `web.names` resolve, and to the server."""
    look_up = socket.getaddrinfo

    def pretend(host, *arguments, **options):
        if host not in server.names:
            raise socket.gaierror(socket.EAI_AGAIN if "flaky" in host else socket.EAI_NONAME, "No")
        return look_up("127.0.0.1", *arguments, **options)

    with web_server() as server:
        server.names = {"127.0.0.1", "alive.example"}
        server.named = server.url.replace("127.0.0.1", "alive.example")
        monkeypatch.setattr(socket, "getaddrinfo", pretend)
        monkeypatch.setattr(checker, "PAUSE", 0)
        yield server


@pytest.fixture
def check(tmp_path):
    def checked(urls, *options, status=0):
        (listed := tmp_path / "links.txt").write_text("\n".join(urls))
        out = tmp_path / "out"
        assert links.main([str(listed), "--out", str(out), *options]) == status
        return {
            each.check.url: each for each in json.decode(out.read_bytes(), type=LinkReport).links
        }

    return checked


def statuses(found, urls):
    return [found[url].check.status for url in urls]


def test_answers_of_all_kinds_without_cookies(web, check):
    latin = {"Content-Type": "text/html; charset=latin-1", "Set-Cookie": "a=1"}
    web.routes = {
        "/a": Reply(page("Größe à côté").encode("latin-1"), headers=latin),
        "/moved": Reply(status=301, headers={"Location": "/caf\xe9"}),
        "/caf%E9": "",
        "/slow": Reply(hangs=True),
        # Its length promises more than ever comes, so reading on would fail.
        "/long": Reply(page("Long") + " " * 2**18, headers={"Content-Length": 2**30}),
    }
    urls = [web.named + path for path in ("/a", "/moved", "/slow", "/long", "/missing")]
    found = check(urls, "--private", "--timeout", "2")
    assert statuses(found, urls) == ["alive", "moved", "unknown", "alive", "dead"]
    assert [found[urls[n]].title for n in (0, 3)] == ["Größe à côté", "Long"]
    assert not any("Cookie" in request.headers for request in web.requests)


def test_a_name_is_dead_only_while_others_resolve(web, check):
    web.routes["/"] = ""
    urls = ["http://gone.example/", "http://flaky.example/", "http://nas.lan/", web.named + "/"]
    assert statuses(check(urls, "--private"), urls) == ["dead", "unknown", "unknown", "alive"]
    web.names.remove("alive.example")
    assert statuses(check(urls, "--private"), urls) == ["unknown"] * 4


def test_a_private_address_is_skipped_whatever_its_name(web, check):
    urls = [web.url + "/a", web.named + "/a"]
    assert (statuses(check(urls), urls), web.requests) == (["skipped"] * 2, [])


def test_it_carries_on_after_an_interruption_and_then_starts_afresh(web, check, monkeypatch):
    urls, judge = [f"{web.url}/{n}" for n in range(4)], checker.judge

    def interrupted(url, *more):
        if url == urls[2]:
            raise KeyboardInterrupt
        return judge(url, *more)

    monkeypatch.setattr(checker, "judge", interrupted)
    assert list(check(urls, "--private", status=130)) == urls[:2]
    monkeypatch.setattr(checker, "judge", judge)
    for asked in (2, 4):
        web.requests.clear()
        assert (list(check(urls, "--private")), len(web.requests)) == (urls, asked)


@pytest.mark.parametrize("other", ['{"links": []}', '{"format": "shoal-feeds-1"}', "\xff"])
def test_it_overwrites_no_other_file(web, tmp_path, other):
    (listed := tmp_path / "links.txt").write_text(web.url)
    (out := tmp_path / "out").write_text(other, "latin-1")
    assert links.main([str(listed), "--out", str(out)]) == 2
    assert out.read_text("latin-1") == other


def test_links_come_from_workspaces_and_archives(tmp_path):
    assert asyncio.run(links_in(Path(__file__).parent.parent / "workspaces/version-1.shoal"))
    with ZipFile(packed := tmp_path / "export.zip", "w") as archive:
        archive.writestr("a.csv", "url,title\nhttps://a.example/,A\nhttps://a.example/,Again")
    assert asyncio.run(links_in(packed)) == ["https://a.example/"]
