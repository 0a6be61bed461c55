"""Importing the files that the person dropped, picked or pasted."""

from functools import partial

from shoal.engine.handlers import handles
from shoal.engine.imports.bookmarks.recognition import Hints
from shoal.engine.imports.draft import ImportDraft
from shoal.engine.session import Session
from shoal.protocol.jobs.imports import IMPORT_FILES, Imported, ImportRequest
from shoal.readers.batch import Member, members
from shoal.readers.file import Listed
from shoal.readers.unpacking import read_packed


@handles(IMPORT_FILES)
async def import_files(session: Session, request: ImportRequest) -> Imported:
    intake = ImportDraft(session, request.now)
    written = {upload.name: upload.written for upload in request.uploads}
    uploads = members(
        Listed(upload.name, upload.size, partial(session.host.upload, index))
        for index, upload in enumerate(request.uploads)
    )
    for done, upload in enumerate(uploads):
        hints = Hints(written[upload.listed.name], request.read_as)
        await _add_upload(intake, upload, hints, done / len(uploads), 1 / len(uploads))
    return await intake.finish()


async def _add_upload(
    intake: ImportDraft, upload: Member, hints: Hints, start: float, share: float
) -> None:
    def progress(name: str, done: float) -> None:
        intake.progress(f"Reading {name}", start + share * done)

    await read_packed(upload, intake.read, partial(intake.add, hints=hints), intake.note, progress)
