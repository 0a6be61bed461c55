import asyncio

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
