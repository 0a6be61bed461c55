"""One import in progress, from files or from the web."""

from shoal.engine.merging import merge
from shoal.engine.session import Session
from shoal.model.importing import Imported, Problem, Report
from shoal.model.jobs import RefusalError
from shoal.readers.file import File
from shoal.readers.formats import format_of
from shoal.readers.reading import Reading
from shoal.readers.strings import one_line


class Intake:
    """Gathers into a draft, so that the library is untouched until the page takes the result."""

    def __init__(self, session: Session, now: int) -> None:
        self.draft = session.library.copy()
        self.report = Report()
        self._session = session
        self._now = now

    async def read(self, file: File) -> Reading:
        found = format_of(file)
        await self._session.host.require(*found.packages)
        return found.read(file)

    async def add_file(self, file: File) -> None:
        try:
            await self.add(file.name, await self.read(file))
        except RefusalError as refusal:
            self.note(file.name, str(refusal))

    async def add(self, source: str, reading: Reading) -> None:
        fresh = merge(reading, self.draft, self.report, self._now)
        blobs = {key: blob for key, blob in reading.blobs.items() if key.split("/")[0] in fresh}
        if blobs:
            await self._session.host.store_blobs(blobs)
        for warning in reading.warnings:
            self.note(source, warning)

    def note(self, source: str, cause: str) -> None:
        self.report.problems.append(Problem(one_line(source), one_line(cause)))

    async def finish(self) -> Imported:
        return Imported(self.draft.changes_from(self._session.library), self.report)
