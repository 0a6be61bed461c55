"""The workspace file: a line that names the format, a line that lists the parts, then the parts.

The parts are the library's shards and blobs exactly as they are stored, so the page can write
and read the file in slices, whatever its size. static/app/rescue.js writes the same format.
"""

from collections.abc import Iterable

from msgspec import MsgspecError, json

from shoal.model.errors import RefusalError

MAGIC = b"SHOAL WORKSPACE\n"
SHARD_PREFIX = "shards/"
BLOB_PREFIX = "blobs/"
SPARE_PREFIX = "spares/"  # second copies of shards, which only a rescued file has
CUT_SHORT = "The workspace file is cut short. Copy or export it again."
DAMAGED = "The workspace file is damaged. Copy or export it again."


def header(sizes: Iterable[tuple[str, int]]) -> bytes:
    return MAGIC + json.encode(list(sizes)) + b"\n"


def header_length(start: bytes) -> int | None:
    """None if the header goes on past these bytes."""
    end = start.find(b"\n", len(MAGIC))
    return None if end < 0 else end + 1


def part_ranges(head: bytes, file_size: int) -> dict[str, tuple[int, int]]:
    try:
        sizes = json.decode(head[len(MAGIC) :], type=list[tuple[str, int]])
    except (MsgspecError, UnicodeDecodeError) as error:
        raise RefusalError(DAMAGED) from error
    ranges, position = {}, len(head)
    for name, size in sizes:
        ranges[name] = position, position + size
        position += size
    if position != file_size:
        raise RefusalError(CUT_SHORT if position > file_size else DAMAGED)
    return ranges
