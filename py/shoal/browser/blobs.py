"""Stored bodies and images."""

from collections.abc import Iterable, Mapping, Sequence

import js
from msgspec import MsgspecError, json
from pyodide.ffi import JsException

from shoal.browser.database import BLOBS, Database, StorageError
from shoal.browser.ffi import Js, as_blob, bytes_of, is_blob, is_bytes
from shoal.model.items import Body, Item, body_key, owner_of

# A Blob stays on disk until it is read, but each is a file of its own: small ones go as bytes.
LEAST_BLOB_SIZE = 32_000


async def write_blobs(database: Database, blobs: Mapping[str, bytes | Js]) -> None:
    """Each value is bytes or a Blob."""
    plain = {key: await _as_bytes(blob) for key, blob in blobs.items() if not _is_large(blob)}
    large = {key: as_blob(blob) for key, blob in blobs.items() if key not in plain}
    try:
        await database.write(BLOBS, plain | large)
    except StorageError:
        if not large:
            raise
        # Safari's private windows store bytes but no Blobs (WebKit bug 156347).
        await database.write(BLOBS, plain | {key: await _as_bytes(blobs[key]) for key in large})


async def read_blobs(database: Database, keys: Sequence[str]) -> dict[str, bytes]:
    """One that is missing or damaged is left out, so that its item counts as having none."""
    found = {}
    for key, blob in (await database.get(BLOBS, keys) if keys else {}).items():
        try:
            content = await bytes_of(blob if is_blob(blob) or is_bytes(blob) else as_blob(blob))
            if key == body_key(owner_of(key)):
                json.decode(content, type=Body)
        except (JsException, MsgspecError, UnicodeDecodeError):
            continue
        found[key] = content
    return found


def _is_large(blob: bytes | Js) -> bool:
    return bool((len(blob) if isinstance(blob, bytes) else blob.size) >= LEAST_BLOB_SIZE)


async def _as_bytes(blob: bytes | Js) -> bytes:
    return blob if isinstance(blob, bytes) else await bytes_of(blob)


class Blobs:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._addresses: dict[str, str] = {}

    async def bodies(self, items: Iterable[Item]) -> dict[str, Body]:
        """By id, for those that have one."""
        keys = {item.id: item.body for item in items if item.body}
        found = await read_blobs(self.database, list(keys.values()))
        return {
            name: json.decode(found[key], type=Body) for name, key in keys.items() if key in found
        }

    async def image_address(self, key: str) -> str | None:
        """An address for an <img>, which tells bitmap formats apart by their content."""
        if key not in self._addresses:
            blob: Js = (await self.database.get(BLOBS, [key])).get(key)
            if blob is None:
                return None
            ending = key.rpartition(".")[2].lower()
            if ending == "svg":  # as a data address, so that its scripts never share our origin
                text = (await as_blob(blob).text()).lstrip()
                self._addresses[key] = f"data:image/svg+xml,{js.encodeURIComponent(text)}"
            else:
                self._addresses[key] = js.URL.createObjectURL(as_blob(blob, media_type="image/png"))
        return self._addresses[key]
