"""The links in a file, an archive or a workspace."""

import sys
from pathlib import Path

from shoal.model.errors import RefusalError
from shoal.protocol.jobs.web import links_to_check
from shoal.readers.batch import members
from shoal.readers.file import Listed
from shoal.readers.reading import Reading
from shoal.readers.unpacking import read_packed
from shoal.site.command_files import read
from shoal.storage import workspace
from shoal.storage.shards import FORMAT_VERSION, read_shards


async def links_in(path: Path) -> list[str]:
    """Each address once."""
    try:
        with path.open("rb") as file:
            is_workspace = file.read(len(workspace.MAGIC)) == workspace.MAGIC
        urls = _in_workspace(path) if is_workspace else await _in_file(path)
        if not urls:
            raise RefusalError("No links could be read from it.")
    except RefusalError as refusal:
        raise RefusalError(f"{path}: {refusal}") from refusal
    return list(dict.fromkeys(urls))


def _in_workspace(path: Path) -> list[str]:
    shards = {}
    with path.open("rb") as file:
        ranges = workspace.part_ranges(file.readline() + file.readline(), path.stat().st_size)
        for name, (start, end) in ranges.items():
            if name.startswith(workspace.SHARD_PREFIX):
                file.seek(start)
                shards[name.removeprefix(workspace.SHARD_PREFIX)] = file.read(end - start)
    stored = read_shards(shards)
    if stored.version > FORMAT_VERSION:
        raise RefusalError("It was written by a newer Shoal.")
    if stored.damaged:
        print(f"{path}: part of it is damaged, and was left out.", file=sys.stderr)
    return links_to_check(stored.library.items.values())


async def _in_file(path: Path) -> list[str]:
    urls: list[str] = []

    async def load() -> bytes:
        return path.read_bytes()

    async def add(name: str, reading: Reading) -> None:
        urls.extend(item.url for item in reading.items if item.url)

    def note(name: str, cause: str) -> None:
        print(f"{name}: {cause}", file=sys.stderr)

    for member in members([Listed(path.name, path.stat().st_size, load)]):
        await read_packed(member, read, add, note)
    return urls
