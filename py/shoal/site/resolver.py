"""Looking up the names of links: which no longer exist, and which are private."""

import socket
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from aiohttp.abc import ResolveResult
from aiohttp.resolver import ThreadedResolver
from yarl import URL

from shoal.engine.web.links.addresses import PRIVATE, why_skipped
from shoal.engine.web.private import is_public
from shoal.protocol.network import NO_SUCH_NAME, NoSuchNameError, PrivateAddressError

MOST_WITNESSES = 8


class LinkResolver(ThreadedResolver):
    """The connection is made to the very addresses that were judged here."""

    def __init__(self, urls: Iterable[str], private: bool) -> None:
        super().__init__()
        self._private = private
        names: Counter[str] = Counter()
        for url in urls:
            with suppress(ValueError):
                if not why_skipped(url, private=False):
                    names[URL(url).raw_host or ""] += 1
        # Names whose answer shows that looking up works at all. A number needs no look-up.
        self._witnesses = [name for name, _ in names.most_common() if _is_public_name(name)]

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        try:
            found = await super().resolve(host, port, family)
        except socket.gaierror as error:
            if not (_is_unknown(error) and _is_public_name(host) and await self._works(host)):
                raise
            try:  # once more, in case the network has only just come back
                found = await super().resolve(host, port, family)
            except socket.gaierror as again:
                raise (NoSuchNameError(NO_SUCH_NAME) if _is_unknown(again) else again) from error
        if _is_public_name(host) and host not in self._witnesses[:1]:
            self._witnesses = [host, *self._witnesses[:MOST_WITNESSES]]
        allowed = [each for each in found if self._private or _is_public_host(each["host"])]
        if not allowed:
            raise PrivateAddressError(PRIVATE)
        return allowed

    async def _works(self, failed: str) -> bool:
        """Some systems say "no such name" of every name while they are offline."""
        for name in [name for name in self._witnesses if name != failed][:MOST_WITNESSES]:
            with suppress(OSError, UnicodeError):
                await super().resolve(name, 0, socket.AF_UNSPEC)
                return True
        return False


def _is_unknown(error: socket.gaierror) -> bool:
    """Not a temporary failure of the name server."""
    return error.errno in (socket.EAI_NONAME, getattr(socket, "EAI_NODATA", socket.EAI_NONAME))


def _is_public_host(host: str) -> bool:
    return is_public(f"http://[{host}]/" if ":" in host else f"http://{host}/")


def _is_public_name(host: str) -> bool:
    return ":" not in host and not host[-1:].isdigit() and _is_public_host(host)
