"""Importing files, and reporting on any import."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from time import time

from shoal.browser.dom import button, el, find
from shoal.browser.ffi import Js
from shoal.browser.files import Picked
from shoal.editor.edits import Edits
from shoal.editor.signal import Signal
from shoal.editor.store import Diff, Origin
from shoal.protocol.jobs.imports import IMPORT_FILES, Imported, ImportRequest, ReadAs, Upload
from shoal.ui.library.report import show_report
from shoal.ui.storage.stored_library import StoredLibrary
from shoal.ui.storage.workspace import WorkspaceFiles, find_workspace

OTHER_READINGS = {"newer": "Read it as a newer export", "other": "Read it as another profile"}


class Importer:
    def __init__(self, edits: Edits, stored: StoredLibrary, workspaces: WorkspaceFiles) -> None:
        self.report_parts: list[Callable[[Diff], Js | None]] = []  # each may add to the report
        self.doubling: Signal[None] = Signal()  # more items are coming than the library has
        self._edits, self._stored, self._workspaces = edits, stored, workspaces

    def import_files(
        self,
        files: Sequence[Picked] | Awaitable[Sequence[Picked]],
        arrange: Callable[[Imported], None] = lambda _: None,
        read_as: ReadAs = "",
    ) -> "asyncio.Future[bool]":
        """`arrange` may add to the changes before they are made."""

        async def work() -> None:
            chosen = files if isinstance(files, Sequence) else await files
            is_picked = chosen is files  # the picker asks nothing, since scripts use it
            if not (chosen and (is_picked or await self._stored.may_leave_sample())):
                return
            await self._stored.leave_sample()
            if backup := await find_workspace(chosen):
                self.import_files([file for file in chosen if file is not backup], arrange)
                self.accept(await self._workspaces.read(backup))
            else:
                arrange(imported := await self.read(chosen, read_as))
                other = imported.report.other_reading if len(chosen) == 1 else ""

                def again() -> None:
                    self._read_otherwise(chosen, other, step)

                offer = button(OTHER_READINGS[other], again) if other else None
                step = self.accept(imported, offer=offer and el("div", offer, class_="row"))

        return self._edits.jobs.run("Importing", work, cancellable=True)

    async def read(self, files: Sequence[Picked], read_as: ReadAs = "") -> Imported:
        """Inside a job. Changes nothing yet."""
        self._edits.store.check_writable()
        uploads = tuple(
            Upload(f.name, f.file.size, int(getattr(f.file, "lastModified", 0))) for f in files
        )
        request = ImportRequest(uploads, int(time()), read_as)
        return await self._edits.worker.call(IMPORT_FILES, request, [file.file for file in files])

    def accept(
        self,
        imported: Imported,
        label: str = "Import",
        offer: Js | None = None,
        origin: Origin = "person",
    ) -> Diff | None:
        """Commit an import as one undo step. Its report is the next job, to shorten the freeze."""
        edits = self._edits
        if imported.report.added > len(edits.library.items):
            self.doubling.send(None)
        step = edits.store.commit(imported.changes, label, origin, is_decoded=True)

        def report() -> None:
            stands = origin != "person" or step in edits.history.done  # an undo may come between
            parts = [part(step) for part in self.report_parts] if step and stands else []
            show_report(imported.report, *parts, offer)

        edits.jobs.run_first(report)
        return step

    def _read_otherwise(self, files: Sequence[Picked], read_as: ReadAs, step: Diff | None) -> None:
        def start() -> None:
            if report := find("#report"):  # which a second click no longer finds
                report.remove()
                if step and step not in self._edits.history.undone:
                    self._edits.take_back(step)
                self.import_files(files, read_as=read_as)

        self._edits.jobs.now(start)
