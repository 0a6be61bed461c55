"""Importing the files that the person dropped, picked or pasted."""

from functools import partial

from shoal.engine.handlers import handles
from shoal.engine.imports.draft import ImportDraft
from shoal.engine.session import Session
from shoal.model.errors import RefusalError
from shoal.protocol.jobs.imports import IMPORT_FILES, Imported, ImportRequest
from shoal.readers.batch import Member, members
from shoal.readers.file import Listed
from shoal.readers.limits import check_nesting, check_unpacked


@handles(IMPORT_FILES)
async def import_files(session: Session, request: ImportRequest) -> Imported:
    intake = ImportDraft(session, request.now)
    uploads = members(
        Listed(upload.name, upload.size, partial(session.host.upload, index))
        for index, upload in enumerate(request.uploads)
    )
    for done, upload in enumerate(uploads):
        await _add_upload(intake, upload, done / len(uploads), 1 / len(uploads))
    return await intake.finish()


async def _add_upload(intake: ImportDraft, upload: Member, start: float, share: float) -> None:
    """A file, and all that is packed in it. One that fails never stops the rest."""
    pending = [(upload, 0)]
    done = unpacked = 0
    while pending:
        member, depth = pending.pop()
        name = member.listed.name
        intake.progress(f"Reading {name}", start + share * done / (done + len(pending) + 1))
        done += 1
        if member.is_read:
            continue
        try:
            check_nesting(depth)
            reading = await member.read(intake.read)
            inside = sum(packed.size for packed in reading.members)
            check_unpacked(unpacked + inside)
            unpacked += inside
            pending += ((packed, depth + 1) for packed in reversed(members(reading.members)))
            await intake.add(name, reading)
            if reading.is_empty:
                intake.note(name, "It holds no entries.")
        except RefusalError as refusal:
            intake.note(name, str(refusal))
