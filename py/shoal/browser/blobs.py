"""The page's access to stored bodies and images."""

from collections.abc import Sequence

import js
from msgspec import json

from shoal.browser.database import BLOBS, Database
from shoal.browser.ffi import Js, as_blob, bytes_of
from shoal.model.items import Body, body_key


class Blobs:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._addresses: dict[str, str] = {}

    async def bodies(self, item_ids: Sequence[str]) -> dict[str, Body]:
        found = await self.database.get(BLOBS, [body_key(item_id) for item_id in item_ids])
        return {
            item_id: json.decode(await bytes_of(blob), type=Body)
            for item_id in item_ids
            if (blob := found.get(body_key(item_id)))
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
