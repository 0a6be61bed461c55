"""Requests from the person's own machine, where no origin rules apply."""

import asyncio
import re
from collections.abc import AsyncIterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from aiohttp import ClientError, ClientSession, ClientTimeout, DummyCookieJar, TCPConnector
from aiohttp.abc import AbstractResolver

from shoal.model.errors import RefusalError
from shoal.protocol.network import REDIRECT_STATUSES, UNREACHABLE, Answer, Content, too_slow
from shoal.readers.addresses import web_address

LONGEST_HEADER = 2**16  # bytes; many sites' security policies pass the library's default


class HttpClient:
    def __init__(self, session: ClientSession, seconds: float) -> None:
        self._session, self._seconds = session, seconds

    async def get(
        self, url: str, headers: Mapping[str, str] = {}, only_head: bool = False
    ) -> Answer:
        """One request. A redirect is not followed, but named in the answer."""
        try:
            async with self._session.get(url, headers=headers, allow_redirects=False) as response:
                header = response.headers.get
                content = Content(response.status, header("Content-Type", ""), only_head)
                while not content.is_enough and (piece := await response.content.read(2**14)):
                    content.add(piece)
                location = header("Location", "") if response.status in REDIRECT_STATUSES else ""
                return Answer(
                    url,
                    response.status,
                    bytes(content.data),
                    header("Retry-After", ""),
                    header("Content-Type", ""),
                    location and (web_address(_escaped(location), url) or _escaped(location)),
                    etag=_escaped(header("ETag", "")),
                    modified=_escaped(header("Last-Modified", "")),
                )
        except TimeoutError as error:
            raise RefusalError(too_slow(self._seconds)) from error
        except (ClientError, OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or type(error).__name__
            raise RefusalError(f"{UNREACHABLE} ({cause})") from error


@asynccontextmanager
async def http_client(
    headers: Mapping[str, str],
    seconds: float,
    at_once: int,
    resolver: AbstractResolver | None = None,
) -> AsyncIterator[HttpClient]:
    """With no cookies. The system's proxy would bypass a resolver, so it is used only without."""
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(at_once))  # for names
    async with ClientSession(
        connector=TCPConnector(limit=0, resolver=resolver, keepalive_timeout=2),
        cookie_jar=DummyCookieJar(),
        headers=headers,
        timeout=ClientTimeout(total=seconds),
        trust_env=resolver is None,
        max_field_size=LONGEST_HEADER,
        max_line_size=LONGEST_HEADER,
    ) as session:
        yield HttpClient(session, seconds)


def _escaped(header: str) -> str:
    """Bytes that were not UTF-8, as an address would hold them."""
    return re.sub("[\udc80-\udcff]", lambda byte: f"%{ord(byte[0]) & 0xFF:02X}", header)
