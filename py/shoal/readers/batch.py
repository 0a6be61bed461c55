"""The files of one drop or archive, sorted out before any is read."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from shoal.readers.file import File, Listed
from shoal.readers.image_types import image_ending
from shoal.readers.limits import MAX_FILE_BYTES, check_size

SYSTEM_FILE = re.compile(r"/(?:\.[^./]|__MACOSX/|Thumbs\.db$|desktop\.ini$)")
# A page that is saved whole has a folder of parts, named in the browser's language.
PARTS_FOLDER = re.compile(r"(.+)[_.-](?:files|Dateien|fichiers|archivos|arquivos|bestanden|file)/")


@dataclass
class Member:
    listed: Listed
    parts: list[Listed]

    async def load(self) -> File:
        check_size(self.listed.size)
        file = File(self.listed.name, await self.listed.load())
        folder = PurePosixPath(file.name).parent
        for part in self.parts:
            if part.size <= MAX_FILE_BYTES and image_ending(data := await part.load()):
                file.parts[str(PurePosixPath(part.name).relative_to(folder))] = data
        return file


def members(files: Iterable[Listed]) -> list[Member]:
    """In order of name, so that the order in which a browser lists them changes nothing."""
    shown = [file for file in files if not SYSTEM_FILE.search(file.name)]
    found = [Member(file, []) for file in sorted(shown, key=lambda file: (file.name, file.size))]
    pages = {
        page[1]: member
        for member in found
        if (page := re.fullmatch(r"(.+)\.x?html?", member.listed.name))
    }
    alone = []
    for member in found:
        if (folder := PARTS_FOLDER.match(member.listed.name)) and folder[1] in pages:
            pages[folder[1]].parts.append(member.listed)
        else:
            alone.append(member)
    return alone
