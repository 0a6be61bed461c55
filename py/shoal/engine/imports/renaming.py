"""Giving what was read the ids under which the library knows it."""

from collections.abc import Mapping

from msgspec.structs import replace

from shoal.model.items import body_key, owner_of
from shoal.readers.reading import Reading


def rename_items(reading: Reading, ids: Mapping[str, str]) -> None:
    """With their blobs, and the references to those."""

    def moved(key: str) -> str:
        owner = owner_of(key)
        return ids.get(owner, owner) + key.removeprefix(owner)

    def content(key: str, blob: bytes) -> bytes:
        old, new = owner_of(key), owner_of(moved(key))
        is_body = key == body_key(old)
        return blob.replace(f'"{old}/'.encode(), f'"{new}/'.encode()) if is_body else blob

    reading.items = [
        replace(item, id=moved(item.id), body=moved(item.body), image=moved(item.image))
        for item in reading.items
    ]
    reading.tree.entries = [replace(e, item=ids.get(e.item, e.item)) for e in reading.tree.entries]
    reading.blobs = {moved(key): content(key, blob) for key, blob in reading.blobs.items()}
