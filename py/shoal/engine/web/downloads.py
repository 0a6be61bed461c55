"""What one fetch gathers from the web. It never sees the library, so nothing waits for it."""

import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from shoal.engine.session import Session
from shoal.engine.web.fetcher import Fetcher
from shoal.model.errors import RefusalError
from shoal.model.items import site_of
from shoal.protocol.jobs.web import Downloaded, Fetch
from shoal.protocol.network import Progress, StoppedError
from shoal.readers.addresses import typed_address, web_address
from shoal.readers.detection import read_file
from shoal.readers.file import File
from shoal.readers.formats import Format
from shoal.readers.reading import Reading


@dataclass
class Arrival:
    source: str  # for the report; for a page, the address that was asked for
    reading: Reading
    is_page: bool = False  # one document, which the library may know by another address
    is_refresh: bool = False  # it counts only while its feed is still subscribed to


class Downloads:
    def __init__(
        self, session: Session, request: Fetch[Any], pause: float = 0, retries: int = 0
    ) -> None:
        self.host = session.host
        self.progress: Progress = lambda label, fraction: None
        self.fetcher = Fetcher(
            session.host,
            request.proxy,
            pause,
            retries,
            lambda seconds: self.progress(f"The site is busy: waiting {seconds:.0f} s", 0),
            session.last_requests,
            request.has_access,
        )
        self._request = request
        self._arrivals: list[Arrival] = []

    @contextmanager
    def running(self, source: str) -> Iterator[None]:
        """A failure or Stop ends the block with a note, and what has arrived is kept."""
        try:
            with self.host.fetching(self._request.channel) as self.progress:
                yield
        except RefusalError as refusal:
            self.note(source, str(refusal))
        except StoppedError:
            self.note(source, "Stopped before the end.")

    async def fetch(self, url: str, follow_redirects: bool = True) -> File:
        answer = await self.fetcher.get(url, follow_redirects)
        name = unquote(answer.url.partition("?")[0].rstrip("/").rpartition("/")[2])
        return File(name or site_of(url), answer.data, answer.url, charset=answer.charset)

    async def read(self, file: File, expected: Format | None = None) -> Reading:
        reading = await read_file(file, self.host.require, expected)
        if reading.members:
            raise RefusalError("It is an archive. Download it, and drop it on the page.")
        return reading

    def add(self, arrival: Arrival) -> None:
        self._arrivals.append(arrival)

    def note(self, source: str, cause: str) -> None:
        self.add(Arrival(source, Reading(warnings=[cause])))

    def finish(self) -> Downloaded:
        return Downloaded(pickle.dumps(self._arrivals), self._request.now, self.fetcher.was_blocked)


def arrivals_of(downloaded: Downloaded) -> list[Arrival]:
    """The bytes are those that `finish` made. They never come from a file or from storage."""
    arrivals: list[Arrival] = pickle.loads(downloaded.content)
    return arrivals


def checked_address(typed: str) -> str:
    url = web_address(typed_address(typed))
    if not url or " " in url.partition("://")[2].partition("/")[0]:
        raise RefusalError(f"“{typed[:80]}” is not a web address, such as https://example.org/.")
    return url
