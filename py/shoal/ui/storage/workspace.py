"""Writing and reading workspace files, in slices that never pass through Python's memory."""

from collections.abc import Sequence

import js

from shoal.browser.blobs import read_blobs, write_blobs
from shoal.browser.database import BLOBS
from shoal.browser.ffi import Js, as_blob, as_js, bytes_of, is_blob
from shoal.browser.files import Picked
from shoal.editor.consistency import is_whole
from shoal.editor.edits import Edits
from shoal.editor.unsaved_shards import UnsavedShards
from shoal.model.errors import RefusalError
from shoal.model.items import owner_of
from shoal.model.library import Library
from shoal.protocol.jobs.groups import ORGANISE
from shoal.protocol.jobs.imports import Imported, Problem
from shoal.protocol.jobs.index import WARM_UP
from shoal.storage import workspace
from shoal.storage.shards import FORMAT_VERSION, needing_spares, read_shards
from shoal.ui.shell.failures import spawn
from shoal.ui.storage.stored_library import StoredLibrary

FIRST_READ = 1 << 16  # bytes
BLOBS_AT_A_TIME = 100
PARTLY_DAMAGED = "Part of it is damaged and was left out. Import another copy to fill the gaps."
NEWER = "The workspace was written by a newer Shoal. Reload the page to update, then try again."


class WorkspaceFiles:
    def __init__(self, edits: Edits, stored: StoredLibrary, ledger: UnsavedShards) -> None:
        self._edits, self._stored, self._ledger = edits, stored, ledger

    async def write(self) -> Js:
        """From the library in memory, so it holds what could not be saved too."""
        shards = self._ledger.all_shards()
        parts = {workspace.SHARD_PREFIX + name: as_blob(shard) for name, shard in shards}
        if owners := self._edits.library.blob_owners():
            blobs = await self._stored.blobs.database.entries(BLOBS)
            wanted = (key for key in blobs if owner_of(key) in owners)
            parts |= {workspace.BLOB_PREFIX + key: blobs[key] for key in wanted}
        parts = {name: part if is_blob(part) else as_blob(part) for name, part in parts.items()}
        sizes = ((name, part.size) for name, part in parts.items())
        return as_blob(workspace.header(sizes), *parts.values())

    async def read(self, picked: Picked) -> Imported:
        """Inside a job. It stores the blobs, and leaves the library as it is."""
        from shoal.storage.merge import in_their_style, restore_workspace

        edits, file = self._edits, picked.file
        edits.store.check_writable()
        ranges = workspace.part_ranges(await _header(file), file.size)

        def parts(prefix: str) -> dict[str, Js]:
            named = (name for name in ranges if name.startswith(prefix))
            return {name.removeprefix(prefix): file.slice(*ranges[name]) for name in named}

        shards = {name: await bytes_of(p) for name, p in parts(workspace.SHARD_PREFIX).items()}
        spares = parts(workspace.SPARE_PREFIX)
        shards |= {name: await bytes_of(spares[name]) for name in needing_spares(shards, spares)}
        stored = read_shards(shards)
        if stored.version > FORMAT_VERSION:
            raise RefusalError(NEWER)
        await self._store_blobs(parts(workspace.BLOB_PREFIX), stored.library)
        restored = restore_workspace(edits.library, stored.library)
        if stored.damaged:
            restored.report.problems.append(Problem(picked.name, PARTLY_DAMAGED))
        draft = edits.library.copy()
        draft.apply(restored.changes)
        if is_whole(draft):  # the worker fetches the tables of its languages while it still can
            spawn(lambda: edits.worker.call(WARM_UP, False))
        else:
            changes = restored.changes = await edits.worker.call(ORGANISE, restored.changes)
            changes.cards |= in_their_style(changes.cards, stored.library)
        return restored

    async def _store_blobs(self, blobs: dict[str, Js], incoming: Library) -> None:
        """All but those of which the library has a sound copy."""
        library, database = self._edits.library, self._stored.blobs.database
        wanted = incoming.blob_owners()
        owners = library.blob_owners()
        keys = [key for key in blobs if owner_of(key) in wanted]
        for start in range(0, len(keys), BLOBS_AT_A_TIME):
            self._edits.jobs.show_progress("Restoring documents", start / len(keys))
            batch = keys[start : start + BLOBS_AT_A_TIME]
            sound = await read_blobs(database, [key for key in batch if owner_of(key) in owners])
            if lacking := {key: blobs[key] for key in batch if key not in sound}:
                await write_blobs(database, lacking)


async def find_workspace(files: Sequence[Picked]) -> Picked | None:
    starts = [picked.file.slice(0, len(workspace.MAGIC)).text() for picked in files]
    # A file that cannot be read is the worker's to report.
    for picked, start in zip(files, await js.Promise.allSettled(as_js(starts)), strict=True):
        if getattr(start, "value", "") == workspace.MAGIC.decode():
            return picked
    return None


async def _header(file: Js) -> bytes:
    size = FIRST_READ
    while True:
        start = await bytes_of(file.slice(0, size))
        if length := workspace.header_length(start):
            return start[:length]
        if size >= file.size:
            raise RefusalError(workspace.CUT_SHORT)
        size *= 8
