"""An import from the web."""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import unquote

from shoal.engine.imports.draft import ImportDraft
from shoal.engine.session import Session
from shoal.engine.web.fetcher import Fetcher, LastRequests
from shoal.model.errors import RefusalError
from shoal.model.items import site_of
from shoal.model.privacy import PROXY
from shoal.protocol.network import StoppedError
from shoal.readers.addresses import typed_address, web_address
from shoal.readers.file import File


class WebImportDraft(ImportDraft):
    def __init__(self, session: Session, now: int, pause: float = 0, retries: int = 0) -> None:
        super().__init__(session, now)
        self._fetcher = Fetcher(
            session.host,
            PROXY.get(session.library),
            pause,
            retries,
            lambda seconds: self.progress(f"The site is busy: waiting {seconds:.0f} s", 0),
            session.cache(LastRequests),
        )

    async def fetch(self, url: str, follow_redirects: bool = True) -> File:
        answer = await self._fetcher.get(url, follow_redirects)
        name = unquote(answer.url.partition("?")[0].rstrip("/").rpartition("/")[2])
        return File(name or site_of(url), answer.data, answer.url)

    @contextmanager
    def noting(self, source: str) -> Iterator[None]:
        """A failure or Stop ends the block with a note, and what has arrived is kept."""
        try:
            yield
        except RefusalError as refusal:
            self.note(source, str(refusal))
        except StoppedError:
            self.note(source, "Stopped. What had arrived is kept.")


def checked_address(typed: str) -> str:
    url = web_address(typed_address(typed))
    if not url or " " in url.partition("://")[2].partition("/")[0]:
        raise RefusalError(f"“{typed[:80]}” is not a web address, such as https://example.org/.")
    return url
