"""The checker, against a web that is a dictionary."""

import asyncio
from email.utils import formatdate
from time import time

import pytest

from shoal.engine.web.links.addresses import has_secret
from shoal.engine.web.links.checker import LinkChecker
from shoal.model.errors import RefusalError
from shoal.protocol.network import Answer, Content

SITE = "https://a.example"


def check(web, *urls, private=False):
    """`web` maps a path or an address to a status, to a status and a header, or to an error."""
    checks, asked, waits = [], [], []

    async def ask(url):
        asked.append(url.removeprefix(SITE))
        found = web.get(asked[-1].partition("#")[0], 200)
        found = found.pop(0) if isinstance(found, list) else found
        if isinstance(found, Exception):
            raise found
        status, header = found if isinstance(found, tuple) else (found, "")
        if status > 400:
            return Answer(url, status, b"", retry_after=header)
        return Answer(url, status, b"", location=SITE * header.startswith("/") + header)

    async def wait(seconds):
        waits.append(seconds)

    checker = LinkChecker(ask, wait, lambda link: checks.append(link.check), 4, private)
    asyncio.run(checker.check(SITE * url.startswith("/") + url for url in urls))
    return checks, asked, waits


@pytest.mark.parametrize(
    ("web", "status", "moved_to"),
    [
        *(({"/a": code}, "dead", "") for code in (404, 410)),
        *(({"/a": code}, "unknown", "") for code in (400, 401, 403, 429, 451, 500, 503)),
        ({"/a": RefusalError("Refused")}, "unknown", ""),
        ({"/a": (301, "/b")}, "moved", "/b#part"),
        ({"/a": (308, "/b"), "/b": (301, "/c#own"), "/c": (302, "/d")}, "moved", "/c#own"),
        ({"/a": (302, "/b"), "/b": (301, "/c")}, "alive", ""),
        ({"/a": (301, "/b"), "/b": 404}, "dead", ""),
        ({"/a": (301, "/b"), "/b": 403}, "unknown", ""),
        ({"/a": (301, "/b?token=1")}, "alive", ""),
        ({"/a": (301, "/")}, "suspect", ""),
        ({"/a": (302, "https://b.example/en/index.html?from=a")}, "suspect", ""),
        ({"/a": (301, "/?p=7")}, "moved", "/?p=7#part"),
        ({"/a": (301, "/login?next=/a")}, "unknown", ""),
        ({"/a": (301, "/a")}, "unknown", ""),
        ({"/a": (301, "javascript:alert(1)")}, "skipped", ""),
    ],
)
def test_verdicts(web, status, moved_to):
    (found,), _, _ = check(web, "/a#part")
    assert (found.status, found.moved_to.removeprefix(SITE)) == (status, moved_to)


@pytest.mark.parametrize("home", ["/", "/#/inbox"])
def test_a_home_page_that_moves_is_not_suspect(home):
    assert check({"/": (301, "https://b.example/")}, home)[0][0].status == "moved"


@pytest.mark.parametrize("url", ["http://nas.local/", "http://10.0.0.7/", "http://0x7f.1/"])
def test_a_private_address_is_asked_only_if_allowed_even_after_a_redirect(url):
    assert check({"/a": (302, url)}, "/a", url)[1] == ["/a"]
    assert check({"/a": (302, url)}, "/a", url, private=True)[1].count(url) == 2


@pytest.mark.parametrize(
    "url",
    [
        "https://me:word@a.example/",
        SITE + "/a?access_token=1",
        SITE + "/a#id_token=1",
        SITE + "/a;jsessionid=1",
        SITE + "/a?X-Amz-Signature=1",
        SITE + "/a?key=9f8e7d6c5b4a39281706",
        SITE + "/unsubscribe/9f8e7d6c5b4a39281706",
        SITE + "/password-reset?t=9f8e7d6c5b4a39281706",
    ],
)
def test_an_address_with_a_secret_is_never_asked(url):
    (found,), asked, _ = check({}, url, private=True)
    assert (found.status, asked) == ("skipped", [])


@pytest.mark.parametrize(
    "path", ["/@me", "/a?key=C", "/a?author=me", "/reset/how-to-reset-a-2019-router", "/tokens"]
)
def test_an_ordinary_address_has_no_secret(path):
    assert not has_secret(SITE + path)


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_waited_for(as_date):
    after = formatdate(time() + 60) if as_date else "60"
    (found,), _, waits = check({"/a": [(503, after), 200]}, "/a")
    assert (found.status, round(*waits, -1)) == ("alive", 60)


def test_a_site_that_asks_for_an_hour_or_never_answers_is_left_alone():
    checks, asked, _ = check({"/a": (429, "3600")}, "/a", "/b")
    assert ([each.status for each in checks], asked) == (["unknown"] * 2, ["/a"])
    silent = {f"/{n}": RefusalError("Too slow") for n in range(9)}
    checks, asked, _ = check(silent, *silent)
    assert (len(checks), len(asked)) == (9, 3)


def test_sites_are_asked_together_and_each_one_link_at_a_time():
    running, seen = [], []

    async def ask(url):
        running.append(url[:9])
        seen.append(sorted(running))
        await asyncio.sleep(0)
        running.remove(url[:9])
        return Answer(url, 200, b"")

    urls = [f"https://{site}.example/{n}" for site in "abc" for n in range(3)]
    asyncio.run(LinkChecker(ask, lambda _: asyncio.sleep(0), bool, 8).check(urls))
    assert max(map(len, seen)) == 3
    assert all(len(set(sites)) == len(sites) for sites in seen)


def test_only_the_head_of_a_page_is_wanted():
    content = Content(200, "text/html", only_head=True)
    for piece in (b"<title>A</title></he", b"ad><body>\xc3"):
        assert not content.is_enough
        content.add(piece)
    assert (content.is_enough, content.data) == (True, b"<title>A</title></head>")
    assert Content(200, "video/mp4", True).is_enough
    assert Content(404, "text/html", True).is_enough
