"""One import in progress, from files or from the web."""

from collections.abc import Mapping
from functools import partial

from shoal.engine.imports.bookmarks.graft import Graft
from shoal.engine.imports.bookmarks.recognition import NO_HINTS, Hints
from shoal.engine.imports.entries import KnownEntries
from shoal.engine.imports.junk_titles import junk_title_test
from shoal.engine.imports.link_checks import apply_checks
from shoal.engine.imports.merge import mark_new, merge
from shoal.engine.imports.refiling import refiling_remarks
from shoal.engine.imports.subscriptions import merge_feeds
from shoal.engine.imports.works import KnownWorks
from shoal.engine.organise import organise
from shoal.engine.review.propose import find_proposals
from shoal.engine.session import Session
from shoal.model.errors import RefusalError
from shoal.model.items import owner_of
from shoal.protocol.jobs.imports import Imported, Problem, Report
from shoal.readers.detection import read_file
from shoal.readers.file import File
from shoal.readers.formats import Format
from shoal.readers.reading import Reading
from shoal.readers.strings import one_line

READING_SHARE = 0.15  # of the progress bar; organising takes the rest
BLOB_BATCH_BYTES = 8 * 2**20  # each store is a transaction, but all that waits is held in memory


class ImportDraft:
    """Gathers into a draft, so that the library is untouched until the page takes the result."""

    def __init__(self, session: Session, now: int) -> None:
        self.draft = session.library.copy()
        self.report = Report()
        self.host = session.host
        self.now = now
        self._session = session
        self._entries = KnownEntries(self.draft)
        self._works = KnownWorks(self.draft)
        self._ids: dict[str, None] = {}
        self._blobs: dict[str, bytes] = {}
        self._blob_bytes = 0

    def progress(self, label: str, fraction: float) -> None:
        self.host.progress(label, fraction * READING_SHARE)

    async def read(self, file: File, expected: Format | None = None) -> Reading:
        return await read_file(file, self.host.require, expected)

    async def add(self, source: str, reading: Reading, hints: Hints = NO_HINTS) -> None:
        if reading.feeds:
            outdated = merge_feeds(reading, self.draft, self.report)
            self.report.updated += self._entries.identify(reading, outdated)
        if reading.checked_links:
            is_junk = await junk_title_test(self.host)
            apply_checks(reading.checked_links, self.draft, self.report, is_junk)
        self._works.identify(reading)
        stored = self._content_keys(reading)
        merge(reading, self.draft, self.report, self.now, partial(Graft, now=self.now, hints=hints))
        self._ids.update((item.id, None) for item in reading.items if item.id in self.draft.items)
        fresh = {owner_of(key) for key in self._content_keys(reading) - stored}
        await self.keep_blobs(
            {k: blob for k, blob in reading.blobs.items() if owner_of(k) in fresh}
        )
        for warning in reading.warnings:
            self.note(source, warning)

    async def keep_blobs(self, blobs: Mapping[str, bytes]) -> None:
        self._blobs.update(blobs)
        self._blob_bytes += sum(map(len, blobs.values()))
        if self._blob_bytes > BLOB_BATCH_BYTES:
            await self._store_blobs()

    def note(self, source: str, cause: str) -> None:
        self.report.problems.append(Problem(one_line(source), one_line(cause)))

    async def finish(self, *, proposes: bool = False) -> Imported:
        """It looks for repairs if asked to, or if bookmarks were added through it."""
        await self._store_blobs()
        mark_new(self.draft, self._session.library)
        if len(self.draft.items) > min(len(self.draft.filings), len(self.draft.cards)):
            before = self.draft.copy()
            await organise(self._session, self.draft)
            self.report.remarks += refiling_remarks(self._session.library, before, self.draft)
        items = (self.draft.items.get(key) for key in self._ids)
        if proposes or any(item and item.kind == "bookmark" for item in items):
            self.host.progress("Looking over the folders", 0.9)
            self.draft.apply(await find_proposals(self._session, self.draft))
        return Imported(
            self.draft.changes_from(self._session.library), self.report, list(self._ids)
        )

    def _content_keys(self, reading: Reading) -> set[str]:
        """Of the bodies and pictures that the library has for the reading's items."""
        known = (self.draft.items.get(item.id) for item in reading.items if item.body or item.image)
        return {key for item in known if item for key in (item.body, item.image)}

    async def _store_blobs(self) -> None:
        blobs, self._blobs, self._blob_bytes = self._blobs, {}, 0
        try:
            if blobs:
                await self.host.store_blobs(blobs)
        except RefusalError:
            self._blobs |= blobs  # so that the import cannot finish without them
            raise
