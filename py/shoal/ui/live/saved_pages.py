"""Giving each bookmark the text that Save this page has kept for it."""

from contextlib import suppress
from time import time

from msgspec import DecodeError, json

from shoal.browser.extension import forget_saved_page, saved_pages
from shoal.editor.edits import Edits
from shoal.editor.live import saved_anew
from shoal.model.record import make_id
from shoal.protocol.jobs.web import MERGE_DOWNLOADED, READ_CLIP, Clip, Fetch
from shoal.ui.storage.saver import Saver
from shoal.ui.storage.stored_library import StoredLibrary


async def take_saved_pages(edits: Edits, stored: StoredLibrary, saver: Saver) -> None:
    """Inside a job, once the bookmarks are followed. A text goes with its bookmark."""
    library, worker = edits.library, edits.worker
    for key, page in (await saved_pages()).items():
        with suppress(DecodeError):
            clip = json.decode(page, type=Clip)
            if changes := saved_anew(library, make_id(clip.url)):
                edits.store.commit(changes, origin="agent")
            if library.heir(library.items, make_id(clip.url)):
                downloaded = await worker.call(READ_CLIP, Fetch(clip, int(time())))
                imported = await worker.call(MERGE_DOWNLOADED, downloaded)
                edits.store.commit(imported.changes, origin="agent", is_decoded=True)
        await saver.finished()
        if not stored.has_unsaved:
            await forget_saved_page(key)
