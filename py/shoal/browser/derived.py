"""What the worker has derived, stored so that a reload need not derive it again.

It may be thrown away at any time. One that is damaged, or from another build, counts as missing.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from zlib import crc32

import js
from pyodide.ffi import JsException

from shoal.browser.database import DEVICE, Database, StorageError
from shoal.browser.ffi import as_blob, as_js

KEY = "derived"
CHUNK = 2**22  # bytes that cross to or from JavaScript at a time, which bounds the memory
ROOM = 10  # times its size must be free, so that it never takes the room that a save needs


async def write_derived(database: Database, build: str, parts: Sequence[memoryview]) -> None:
    sizes = [len(part) for part in parts]
    with suppress(StorageError, JsException):
        storage = await js.navigator.storage.estimate()
        if storage.quota - storage.usage > ROOM * sum(sizes):
            blob = as_blob(*(as_blob(as_js(chunk)) for chunk in _chunks(parts)))
            record = {"build": build, "sizes": sizes, "checksum": _checksum(parts), "blob": blob}
            await database.write(DEVICE, {KEY: record})


async def read_derived(database: Database, build: str) -> list[memoryview]:
    with suppress(StorageError, JsException, KeyError, AttributeError, ValueError):
        record = (await database.get(DEVICE, [KEY]))[KEY]
        if record.build == build:
            parts, start = [memoryview(bytearray(size)) for size in record.sizes], 0
            for chunk in _chunks(parts):
                piece = record.blob.slice(start, start := start + len(chunk))
                (await piece.arrayBuffer()).assign_to(chunk)
            if _checksum(parts) == record.checksum:
                return parts
    return []


async def drop_derived(database: Database) -> None:
    with suppress(StorageError):
        await database.write(DEVICE, {KEY: None})


def _chunks(parts: Sequence[memoryview]) -> Iterator[memoryview]:
    return (part[start : start + CHUNK] for part in parts for start in range(0, len(part), CHUNK))


def _checksum(parts: Sequence[memoryview]) -> int:
    checksum = 0
    for part in parts:
        checksum = crc32(part, checksum)
    return checksum
