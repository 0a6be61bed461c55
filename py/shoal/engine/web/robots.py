"""What sites ask of crawlers in robots.txt."""

from typing import TYPE_CHECKING
from urllib.parse import urljoin

from shoal.engine.host import Host
from shoal.engine.web.fetcher import Fetcher
from shoal.engine.web.statuses import LONGEST_WAIT
from shoal.model.errors import RefusalError

if TYPE_CHECKING:
    from protego import Protego

AGENT = "Shoal"
MOST_BYTES = 500 * 1024  # what RFC 9309 asks a crawler to read


class Robots:
    def __init__(self, fetcher: Fetcher, host: Host) -> None:
        self._fetcher, self._host = fetcher, host
        self._rules: dict[str, Protego] = {}  # by the file's address

    async def check(self, url: str, follow_redirects: bool) -> None:
        """Refuses a page that is closed to crawlers. A file that cannot be read closes none."""
        address = urljoin(url, "/robots.txt")
        if address not in self._rules:
            await self._host.require("protego")
            import protego

            try:
                data = (await self._fetcher.get(address, follow_redirects)).data
            except RefusalError:
                data = b""
            text = data[:MOST_BYTES].decode("utf-8-sig", "replace")
            self._rules[address] = protego.Protego.parse(text)
        rules = self._rules[address]
        if not rules.can_fetch(url, AGENT):
            raise RefusalError("Not followed: the site's robots.txt asks crawlers to keep out.")
        await self._fetcher.wait_turn(url, min(rules.crawl_delay(AGENT) or 0, LONGEST_WAIT))
