"""Opens the extension on the browser's bookmarks, and keeps following them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from shoal.browser.bookmarks import BrowserBookmarks
from shoal.browser.database import DEVICE, Database
from shoal.browser.extension import API, listen
from shoal.editor.edits import Edits
from shoal.editor.live import LiveBookmarks
from shoal.editor.store import Diff
from shoal.model.sources import LIVE
from shoal.protocol.jobs.imports import Imported
from shoal.protocol.jobs.live import FOLLOW
from shoal.ui.library.importer import Importer
from shoal.ui.live import missing_titles
from shoal.ui.live.applying import Applying
from shoal.ui.live.browser_icons import BrowserIcons
from shoal.ui.live.news import tell_news
from shoal.ui.live.saved_pages import take_saved_pages
from shoal.ui.shell.menus import add_entry
from shoal.ui.storage.saver import Saver
from shoal.ui.storage.stored_library import StoredLibrary

LABEL = "Changes in the browser"


def install_live(
    edits: Edits,
    stored: StoredLibrary,
    saver: Saver,
    importer: Importer,
    fill_in_titles: Callable[[], None],
) -> None:
    library, jobs = edits.library, edits.jobs
    icons = BrowserIcons(edits, stored)
    offer_titles = partial(missing_titles.offer, library, fill_in_titles)

    def may_follow() -> bool:
        return stored.is_read and not edits.store.read_only

    def accept(imported: Imported) -> None:
        if LIVE not in library.sources and imported.report.added and not library.items:
            importer.accept(imported, LABEL, origin="browser")
            return
        step = edits.store.commit(imported.changes, LABEL, "browser", is_decoded=True)
        if step and imported.report.remarks:
            # Next, since the text of a saved page may yet file it elsewhere.
            news = edits.store, step, imported.report
            jobs.run_first(lambda: tell_news(*news, applying.preview, offer_titles))

    async def follow() -> None:
        if may_follow():
            await live.follow()
            await take_saved_pages(edits, stored, saver)
            icons.fill_in()

    def follow_now() -> None:
        jobs.run("Reading your bookmarks", follow)

    async def open_journal() -> None:
        if may_follow():
            await live.open()
        applying.show_state()

    def on_opened(_: None) -> None:
        jobs.run("", open_journal)
        follow_now()

    def on_diff(diff: Diff) -> None:
        if diff.origin in ("person", "history") and LIVE in diff.after.sources:
            follow_now()  # a workspace has taken the library's place, or that was undone

    call = partial(edits.worker.call, FOLLOW)
    bookmarks = BrowserBookmarks(follow_now)
    live = LiveBookmarks(edits.store, bookmarks, _DeviceShelf(stored.own), call, accept)
    applying = Applying(edits, stored, live)
    add_entry("organise", missing_titles.LABEL, fill_in_titles, order=61)
    importer.report_parts.append(offer_titles)
    listen(API.storage.onChanged, lambda *_: follow_now())
    stored.opened.listen(on_opened)
    edits.store.changed.listen(on_diff)


class _DeviceShelf:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, keys: Sequence[str]) -> Mapping[str, bytes]:
        kept = await self._database.get(DEVICE, keys)
        return {key: value.to_bytes() for key, value in kept.items()}

    async def write(self, values: Mapping[str, bytes | None]) -> None:
        await self._database.write(DEVICE, values)
