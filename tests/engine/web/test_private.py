import pytest

from shoal.engine.web.private import is_public

PRIVATE = """
localhost localhost. app.localhost printer printer.local nas.home.arpa db.internal 127.0.0.1 127.1
0.0.0.0 10.0.0.7 172.16.0.1 192.168.1.1:8080 169.254.1.1 100.64.0.1 2130706433 0x7f.0.0.1 0177.0.0.1
１２７.０.０.１ 127。0。0。1 ⓛocalhost %6cocalhost example.org@10.0.0.7 10.0.0.7\\.example.org
1.0x7f [::1] [fe80::1] [fd00::1] [::ffff:10.0.0.7] [64:ff9b::a00:7]
"""


@pytest.mark.parametrize("host", PRIVATE.split())
def test_local_and_private_addresses_however_they_are_spelt(host):
    assert not is_public(f"http://{host}/")


@pytest.mark.parametrize(
    "url",
    [
        "https://example.org",
        "HTTP://Example.org.:8080/a?b=http://localhost",
        "https://bücher.example/",
        "https://例え.テスト/",
    ],
)
def test_public_addresses(url):
    assert is_public(url)
