"""Importing the files that the person dropped, picked or pasted."""

from shoal.engine.intake import Intake
from shoal.engine.session import Session
from shoal.model.importing import Imported, ImportRequest
from shoal.model.jobs import RefusalError
from shoal.readers.file import File
from shoal.readers.limits import check_size


async def import_files(session: Session, request: ImportRequest) -> Imported:
    intake = Intake(session, request.now)
    # By name, so that the order in which the browser lists files changes nothing.
    uploads = sorted(enumerate(request.uploads), key=lambda pair: (pair[1].name, pair[1].size))
    for done, (index, upload) in enumerate(uploads):
        session.host.progress(f"Reading {upload.name}", done / len(uploads))
        try:
            check_size(upload.size)
        except RefusalError as refusal:
            intake.note(upload.name, str(refusal))
        else:
            await intake.add_file(File(upload.name, await session.host.upload(index)))
    return await intake.finish()
