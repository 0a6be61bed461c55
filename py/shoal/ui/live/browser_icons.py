"""Icons from Chromium's own store, for links that have none. Firefox offers an extension none."""

from asyncio import Lock, gather, sleep
from base64 import b64encode
from itertools import islice
from time import time

from msgspec.structs import replace

from shoal.browser.database import DEVICE
from shoal.browser.extension import has_icons, icon_for
from shoal.editor.edits import Edits
from shoal.language.wording import DAY
from shoal.model.library import Changes
from shoal.model.record import make_id
from shoal.ui.shell.failures import spawn
from shoal.ui.storage.stored_library import StoredLibrary

AT_ONCE = 8
PAUSE = 0.5  # seconds, while the person waits for something else
ASKED = "icons-asked"
NO_SITE = "https://shoal.invalid/"  # which gets the picture that stands for having none


class BrowserIcons:
    def __init__(self, edits: Edits, stored: StoredLibrary) -> None:
        self._store, self._jobs, self._stored = edits.store, edits.jobs, stored
        self._icons: dict[str, bytes] = {}  # by site; empty where the browser has none
        self._turn = Lock()

    def fill_in(self) -> None:
        if has_icons():
            spawn(self._fill_in)

    async def _fill_in(self) -> None:
        """Thousands of sites take seconds, so those with no icon are tried again only daily."""
        store, stored = self._store, self._stored
        async with self._turn:
            now, last = int(time()), (await stored.own.get(DEVICE, [ASKED])).get(ASKED, 0)
            since = last if now < last + DAY else 0
            lacking = (i for i in store.library.items.values() if not i.icon and i.added >= since)
            await self._ask({i.site: i.url for i in lacking if i.url and i.site not in self._icons})
            if stored.is_read and not store.read_only:
                store.commit(self._changes(), origin="agent")
                await stored.own.write(DEVICE, {ASKED: since or now})

    async def _ask(self, links: dict[str, str]) -> None:
        blank, rest = await icon_for(NO_SITE), iter(links.items())
        while some := dict(islice(rest, AT_ONCE)):
            while not self._jobs.is_idle:
                await sleep(PAUSE)
            for site, icon in zip(some, await gather(*map(icon_for, some.values())), strict=True):
                self._icons[site] = b"" if icon == blank else icon

    def _changes(self) -> Changes:
        changes = Changes()
        for item in self._store.library.items.values():
            if item.url and not item.icon and (icon := self._icons.get(item.site)):
                address = f"data:image/png;base64,{b64encode(icon).decode()}"
                changes.icons[key := make_id(address)] = address
                changes.items[item.id] = replace(item, icon=key)
        return changes
