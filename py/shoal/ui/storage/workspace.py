"""Writing and reading workspace files, in slices that never pass through Python's memory."""

from collections.abc import Sequence

import js

from shoal.browser.database import BLOBS, LEAST_BLOB_SIZE
from shoal.browser.ffi import Js, as_blob, as_js, bytes_of, is_blob
from shoal.browser.files import Picked
from shoal.model.errors import RefusalError
from shoal.model.items import owner_of
from shoal.protocol.jobs.groups import ORGANISE
from shoal.protocol.jobs.imports import Imported, Problem
from shoal.storage import workspace
from shoal.storage.merge import restore_workspace
from shoal.storage.shards import FORMAT_VERSION, needing_spares, read_shards
from shoal.ui.app import App

FIRST_READ = 1 << 16  # bytes
BLOBS_AT_A_TIME = 100
PARTLY_DAMAGED = "Part of it is damaged and was left out. Import another copy to fill the gaps."
NEWER = "The workspace was written by a newer Shoal. Reload the page to update, then try again."


async def write_workspace(app: App) -> Js:
    """From the library in memory, so it holds what could not be saved too."""
    shards = app.saver.ledger.all_shards()
    parts = {workspace.SHARD_PREFIX + name: as_js(shard) for name, shard in shards.items()}
    library = app.library
    items = [*library.items.values(), *(r.item for r in library.removed.values() if r.item)]
    if owners := {item.id for item in items if item.has_body or item.image}:
        blobs = await app.stored.blobs.database.entries(BLOBS)
        wanted = (key for key in blobs if owner_of(key) in owners)
        parts |= {workspace.BLOB_PREFIX + key: blobs[key] for key in wanted}
    sizes = ((name, part.size if is_blob(part) else part.length) for name, part in parts.items())
    return as_blob(workspace.header(sizes), *parts.values())


async def find_workspace(files: Sequence[Picked]) -> Picked | None:
    starts = [picked.file.slice(0, len(workspace.MAGIC)).text() for picked in files]
    # A file that cannot be read is the worker's to report.
    for picked, start in zip(files, await js.Promise.allSettled(as_js(starts)), strict=True):
        if getattr(start, "value", "") == workspace.MAGIC.decode():
            return picked
    return None


async def read_workspace(app: App, picked: Picked) -> Imported:
    """Inside a job. It stores the blobs, and leaves the library as it is."""
    app.store.check_writable()
    file = picked.file
    ranges = workspace.part_ranges(await _header(file), file.size)

    def parts(prefix: str) -> dict[str, Js]:
        named = (name for name in ranges if name.startswith(prefix))
        return {name.removeprefix(prefix): file.slice(*ranges[name]) for name in named}

    shards = {name: await bytes_of(part) for name, part in parts(workspace.SHARD_PREFIX).items()}
    spares = parts(workspace.SPARE_PREFIX)
    shards |= {name: await bytes_of(spares[name]) for name in needing_spares(shards, spares)}
    stored = read_shards(shards)
    if stored.version > FORMAT_VERSION:
        raise RefusalError(NEWER)
    restored = restore_workspace(app.library, stored.library)
    if stored.damaged:
        restored.report.problems.append(Problem(picked.name, PARTLY_DAMAGED))
    changes = restored.changes
    owners = changes.items.keys() | changes.removed.keys()
    blobs = [pair for pair in parts(workspace.BLOB_PREFIX).items() if owner_of(pair[0]) in owners]
    for start in range(0, len(blobs), BLOBS_AT_A_TIME):
        app.jobs.show_progress("Restoring documents", start / len(blobs))
        batch = dict(blobs[start : start + BLOBS_AT_A_TIME])
        small = {key: await bytes_of(b) for key, b in batch.items() if b.size < LEAST_BLOB_SIZE}
        await app.stored.blobs.database.write([BLOBS], batch | small)
    if not changes.items.keys() == changes.cards.keys() == changes.filings.keys():
        restored.changes = await app.worker.call(ORGANISE, changes)
    return restored


async def _header(file: Js) -> bytes:
    size = FIRST_READ
    while True:
        start = await bytes_of(file.slice(0, size))
        if length := workspace.header_length(start):
            return start[:length]
        if size >= file.size:
            raise RefusalError(workspace.CUT_SHORT)
        size *= 8
