import asyncio
from itertools import pairwise

import pytest

from local_host import LocalHost
from shoal.engine.web.fetcher import DEFAULT_WAIT, Fetcher, through
from shoal.model.errors import RefusalError
from shoal.protocol.network import Answer, BlockedError

URL = "https://example.org/a?b=c"


def get(host, url=URL, **settings):
    return asyncio.run(Fetcher(host, **settings).get(url))


def test_a_busy_site_is_given_the_time_it_asks_for_or_a_default():
    answers = iter([Answer(URL, 503, b"", "7"), Answer(URL, 429, b""), "done"])
    host = LocalHost(web=lambda _: next(answers))
    assert get(host, retries=2).data == b"done"
    assert host.waits == [7, 2 * DEFAULT_WAIT]


def test_a_wait_of_an_hour_is_not_sat_out():
    host = LocalHost(web={URL: Answer(URL, 503, b"", "3600")})
    with pytest.raises(RefusalError, match="busy"):
        get(host, retries=2)
    assert not host.waits


def test_the_proxy_sees_only_what_a_site_refuses():
    proxy = "https://proxy.example/?url="
    host = LocalHost(
        web={URL: BlockedError(), through(proxy, URL): "found", "https://open.example/": ""}
    )
    assert get(host, proxy=proxy) == Answer(URL, 200, b"found", by_proxy=True)
    get(host, "https://open.example/", proxy=proxy)
    assert len(host.requests) == 3


@pytest.mark.parametrize(
    ("url", "proxy"), [(URL, ""), ("http://nas.local/feed", "https://proxy.example/")]
)
def test_there_is_no_default_proxy_and_none_learns_of_a_private_address(url, proxy):
    host = LocalHost(web=lambda _: BlockedError())
    with pytest.raises(BlockedError):
        get(host, url, proxy=proxy)
    assert len(host.requests) == 1


def test_forms_of_proxy():
    assert (
        through("https://p/?u={url}&k=1", "http://a/?b&c")
        == "https://p/?u=http%3A%2F%2Fa%2F%3Fb%26c&k=1"
    )
    assert through("https://p", URL) == f"https://p/{URL}"


def chain(*urls):
    return {a: Answer(a, 302, b"", location=b) for a, b in pairwise(urls)} | {urls[-1]: "found"}


@pytest.mark.parametrize(
    "urls", [(URL, "https://b.example/"), ("http://nas.local/", "http://10.0.0.1/")]
)
def test_with_access_to_all_sites_redirects_are_followed(urls):
    assert get(LocalHost(web=chain(*urls)), urls[0], has_access=True).url == urls[1]


@pytest.mark.parametrize("start", [(), ("http://nas.local/",)])
@pytest.mark.parametrize(
    "target", ["http://192.168.0.1/", "https://me:pw@b.example/", "file:///etc"]
)
def test_but_never_from_a_public_site_to_a_private_address_or_a_login(start, target):
    host = LocalHost(web=chain(*start, URL, target))
    with pytest.raises(RefusalError, match="not followed"):
        get(host, (*start, URL)[0], has_access=True)
    assert [url for url, _ in host.requests] == [*start, URL]


def test_a_circle_of_redirects_ends():
    with pytest.raises(RefusalError, match="circle"):
        get(LocalHost(web={URL: Answer(URL, 302, b"", location=URL)}), has_access=True)
