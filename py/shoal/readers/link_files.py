"""Exports that list their links in a table and also hold a file for each: Notion, Omnivore."""

import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from pathlib import PurePosixPath

from msgspec import json
from msgspec.structs import replace

from shoal.model.errors import RefusalError
from shoal.model.items import Body, Item, body_key
from shoal.readers import formats
from shoal.readers.documents.document import add_document
from shoal.readers.file import NOTION_ID, File, Listed
from shoal.readers.formats import Format
from shoal.readers.limits import MAX_FILE_BYTES
from shoal.readers.reading import Reading
from shoal.readers.strings import plain_name

ReadFile = Callable[[File, Format | None], Awaitable[Reading]]

FORMATS = {".md": formats.MARKDOWN, ".html": formats.PAGE}
FOR_LINKS = re.compile(r"(?:^|/)(?:content|highlights|annotations)/[^/]+$")
HIGHLIGHTS = re.compile(r"(?:^|/)(?:highlights|annotations)/[^/]+$")
NOTION_KEEPS = 32  # letters of a long title, at least, in the name of its file


class LinkFiles:
    """The documents of one drop or archive, by name."""

    def __init__(self, files: Iterable[Listed]) -> None:
        self.attached: set[Listed] = set()
        self._by_name: defaultdict[str, list[Listed]] = defaultdict(list)
        for file in files:
            path = PurePosixPath(file.name)
            if path.suffix in FORMATS and file.size <= MAX_FILE_BYTES:
                stem, is_notions = NOTION_ID.subn("", path.stem)
                name = plain_name(stem)[: NOTION_KEEPS if is_notions else None]
                self._by_name[name].append(file)

    async def attach(self, index: Listed, reading: Reading, read_file: ReadFile) -> None:
        """Gives each link of the index the content of its files."""
        folder = PurePosixPath(index.name).parent
        for place, item in enumerate(reading.items if self._by_name else ()):
            if not item.url or item.kind != "bookmark":
                continue
            for listed, file in await self._files_of(item.url, item.title, reading, folder):
                with suppress(RefusalError):  # it is then read by itself, and the report says why
                    document = await read_file(file, FORMATS[file.suffix])
                    item = _with_document(item, file, document, reading)
                    reading.items[place] = item
                    self.attached.add(listed)

    async def _files_of(
        self, url: str, title: str, reading: Reading, folder: PurePosixPath
    ) -> list[tuple[Listed, File]]:
        """Those below the index. A name like the title is not enough, since a note may have it."""
        slug, title = plain_name(reading.slugs.get(url, "")), plain_name(title)
        names = {slug} if slug else {title, title[:NOTION_KEEPS]} - {""}
        named = [
            listed
            for name in sorted(names)
            for listed in self._by_name.get(name, ())
            if listed not in self.attached and folder in PurePosixPath(listed.name).parents
        ]
        files = []
        for listed in named:
            with suppress(RefusalError):
                file = File(listed.name, await listed.load())
                is_notions = len(named) == 1 and NOTION_ID.search(PurePosixPath(file.name).stem)
                holds_address = url.encode() in file.data.replace(b"&amp;", b"&")
                if slug or is_notions or holds_address or FOR_LINKS.search(file.name):
                    files.append((listed, file))
        return files


def _with_document(link: Item, file: File, document: Reading, reading: Reading) -> Item:
    (page,) = document.items
    body = json.decode(document.blobs[body_key(page.id)], type=Body)
    if HIGHLIGHTS.search(file.name) or link.body:
        return replace(link, text=f"{link.text}\n\n{body.text}".strip())
    add_document(reading, replace(link, tags=link.tags or page.tags), body, document.blobs)
    return reading.items.pop()
