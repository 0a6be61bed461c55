"""The files of one drop or archive, sorted out before any is read."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from shoal.model.errors import RefusalError
from shoal.readers.file import File, Listed
from shoal.readers.image_types import image_ending
from shoal.readers.limits import MAX_FILE_BYTES, check_size
from shoal.readers.link_files import LinkFiles, ReadFile
from shoal.readers.reading import Reading
from shoal.readers.secrets import HISTORY

# The last is Takeout's table of contents, whose name is in the account's language.
SYSTEM_FILE = re.compile(r"/(?:\.[^./]|__MACOSX/|Thumbs\.db$|desktop\.ini$|Takeout/[^/]+\.html$)")
TAKEOUT_HISTORY = re.compile(r"(?:^|/)Takeout/.*(?:My ?Activity|[Hh]istory)[^/]*\.(?:html|json)$")
NOTION_TABLE = re.compile(r" [0-9a-f]{32}_all\.csv$")
# A page that is saved whole has a folder of parts, named in the browser's language.
PARTS_FOLDER = re.compile(r"(.+)[_.-](?:files|Dateien|fichiers|archivos|arquivos|bestanden|file)/")


@dataclass
class Member:
    listed: Listed
    parts: list[Listed]
    link_files: LinkFiles  # of its batch

    @property
    def is_read(self) -> bool:
        """As part of a link that a table of the batch lists."""
        return self.listed in self.link_files.attached

    async def read(self, read_file: ReadFile) -> Reading:
        reading = await read_file(await self._load(), None)
        if reading.is_index:
            await self.link_files.attach(self.listed, reading, read_file)
        return reading

    async def _load(self) -> File:
        if TAKEOUT_HISTORY.search(self.listed.name):
            raise RefusalError(HISTORY)
        check_size(self.listed.size)
        file = File(self.listed.name, await self.listed.load())
        folder = PurePosixPath(file.name).parent
        for part in self.parts:
            if part.size <= MAX_FILE_BYTES and image_ending(data := await part.load()):
                file.parts[str(PurePosixPath(part.name).relative_to(folder))] = data
        return file


def members(files: Iterable[Listed]) -> list[Member]:
    """Tables first, and then by name, so that the order of the drop changes nothing."""
    shown = [file for file in files if not SYSTEM_FILE.search(file.name)]
    # Notion writes each table twice: as it was last viewed, and whole.
    wholes = filter(NOTION_TABLE.search, (file.name for file in shown))
    views = {name.replace("_all.csv", ".csv") for name in wholes}
    shown = sorted((file for file in shown if file.name not in views), key=_turn)
    link_files = LinkFiles(shown)
    found = [Member(file, [], link_files) for file in shown]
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


def _turn(file: Listed) -> tuple[bool, bool, str, int]:
    return not file.name.endswith(".csv"), not file.name.endswith(".json"), file.name, file.size
