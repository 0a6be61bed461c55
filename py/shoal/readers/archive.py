"""ZIP archives, Safari's and Google's exports among them."""

import zlib
from functools import partial
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from shoal.model.errors import RefusalError
from shoal.readers.file import File, Listed
from shoal.readers.limits import check_count, check_unpacked
from shoal.readers.reading import Reading

OFFICE_MEMBERS = {"[Content_Types].xml", "mimetype"}
LOCKED, UTF8_NAME = 0x1, 0x800  # bits of a member's flags


def read(file: File) -> Reading:
    archive = ZipFile(BytesIO(file.data))
    if OFFICE_MEMBERS.intersection(archive.namelist()):
        raise RefusalError("It is an office document or an e-book. Save it as PDF, text or CSV.")
    members = [member for member in archive.infolist() if not member.is_dir()]
    if not members:
        raise RefusalError("The archive is empty.")
    check_count(len(members))
    check_unpacked(sum(member.file_size for member in members))
    return Reading(
        members=[
            Listed(
                f"{file.name}/{_name(member)}", member.file_size, partial(_load, archive, member)
            )
            for member in members
        ]
    )


def _name(member: ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so."""
    if member.flag_bits & UTF8_NAME:
        return member.filename
    name = member.filename.encode("cp437", "replace").decode(errors="replace")
    return member.filename if "\ufffd" in name else name


async def _load(archive: ZipFile, member: ZipInfo) -> bytes:
    if member.flag_bits & LOCKED:
        raise RefusalError("It is locked with a password. Unpack it first.")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise RefusalError("It is packed by a method that Shoal does not read. Unpack it first.")
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)  # no more than the size that was checked
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise RefusalError("The archive is damaged here.") from error
