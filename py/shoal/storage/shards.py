"""The stored form of a library, in the browser's database and in a workspace file alike.

Each table is spread over shards, so that an edit rewrites little and damage costs little.
A shard's name is `VERSION/TABLE/NUMBER`; its content is a CRC-32 in hex, a newline and JSON.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from inspect import get_annotations
from typing import Any
from zlib import crc32

from msgspec import MsgspecError, Struct, convert, json

from shoal.model.library import Library, Table
from shoal.storage.migrations import migrate

FORMAT_VERSION = 3
SHARDS_PER_TABLE = 32

_SHAPES: dict[str, Any] = get_annotations(Library)


class Stored(Struct, frozen=True):
    library: Library
    version: int
    damaged: list[str]  # the shards that could not be read


def shard_name(table: str, number: int) -> str:
    return f"{FORMAT_VERSION}/{table}/{number}"


def shard_number(key: str) -> int:
    return crc32(key.encode()) % SHARDS_PER_TABLE


def seal(records: Table) -> bytes:
    content = json.encode(records)
    return _checksum(content) + content


def _is_whole(shard: bytes) -> bool:
    return shard[:9] == _checksum(_content(shard))


def needing_spares(shards: Mapping[str, bytes], spares: Iterable[str]) -> list[str]:
    """Of the shards that have a spare copy, those that are damaged or missing."""
    return [name for name in spares if not _is_whole(shards.get(name, b""))]


def read_shards(shards: Mapping[str, bytes]) -> Stored:
    """Read the newest version there is: a migration leaves the older shards where they were."""
    versions = [int(first) for name in shards if (first := name.split("/")[0]).isdecimal()]
    version = max(versions, default=FORMAT_VERSION)
    is_older = version < FORMAT_VERSION
    tables: dict[str, Table] = defaultdict(dict)
    damaged = []
    for name, shard in shards.items():
        prefix, _, table = name.rpartition("/")[0].partition("/")
        if prefix != str(version) or not (is_older or table in _SHAPES):
            continue
        records = _open(shard, Table if is_older else _SHAPES[table])
        if records is None:
            damaged.append(name)
        else:
            tables[table].update(records)
    for step in range(version, FORMAT_VERSION):
        migrate(tables, step)
    return Stored(
        convert(dict(tables), Library) if is_older else Library(**tables), version, damaged
    )


def _content(shard: bytes) -> memoryview:
    return memoryview(shard)[9:]


def _checksum(content: bytes | memoryview) -> bytes:
    return b"%08x\n" % crc32(content)


def _open(shard: bytes, shape: type[Table]) -> Table | None:
    try:
        return json.decode(_content(shard), type=shape) if _is_whole(shard) else None
    except MsgspecError:
        return None
