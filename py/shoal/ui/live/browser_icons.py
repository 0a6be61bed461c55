"""Icons from Chromium's own store, for links that have none. Firefox offers an extension none."""

from asyncio import gather
from base64 import b64encode
from itertools import islice

from msgspec.structs import replace

from shoal.browser.extension import has_icons, icon_for
from shoal.editor.edits import Edits
from shoal.model.library import Changes
from shoal.model.record import make_id
from shoal.ui.shell.failures import spawn
from shoal.ui.storage.stored_library import StoredLibrary

AT_ONCE = 8
NO_SITE = "https://shoal.invalid/"  # which gets the picture that stands for having none


class BrowserIcons:
    def __init__(self, edits: Edits, stored: StoredLibrary) -> None:
        self._store, self._stored = edits.store, stored
        self._icons: dict[str, bytes] = {}  # by site, each asked for once in a visit

    def fill_in(self) -> None:
        if has_icons():
            spawn(self._fill_in)

    async def _fill_in(self) -> None:
        store, icons = self._store, self._icons
        lacking = (each for each in store.library.items.values() if each.url and not each.icon)
        links = iter({i.site: i.url or "" for i in lacking if i.site not in icons}.items())
        blank = await icon_for(NO_SITE)
        while some := dict(islice(links, AT_ONCE)):
            found = await gather(*map(icon_for, some.values()))
            icons.update((s, b"" if i == blank else i) for s, i in zip(some, found, strict=True))
        if self._stored.is_read and not store.read_only:
            store.commit(self._changes(), origin="agent")

    def _changes(self) -> Changes:
        changes = Changes()
        for item in self._store.library.items.values():
            if item.url and not item.icon and (icon := self._icons.get(item.site)):
                address = f"data:image/png;base64,{b64encode(icon).decode()}"
                changes.icons[key := make_id(address)] = address
                changes.items[item.id] = replace(item, icon=key)
        return changes
