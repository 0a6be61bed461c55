"""The links in a file, an archive or a workspace."""

import sys
from pathlib import Path

from shoal.model.errors import RefusalError
from shoal.model.link_choice import links_to_check
from shoal.readers.batch import members
from shoal.readers.file import File
from shoal.readers.limits import check_nesting, check_size, check_unpacked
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
            raise RefusalError("It holds no links.")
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
    check_size(path.stat().st_size)
    pending = [(await read(File(path.name, path.read_bytes())), 0)]
    urls: list[str] = []
    unpacked = 0
    while pending:
        reading, depth = pending.pop()
        urls += (item.url for item in reading.items if item.url)
        unpacked += sum(packed.size for packed in reading.members)
        check_nesting(depth)
        check_unpacked(unpacked)
        for member in members(reading.members):
            try:
                pending.append((await read(await member.load()), depth + 1))
            except RefusalError as refusal:
                print(f"{member.listed.name}: {refusal}", file=sys.stderr)
    return urls
