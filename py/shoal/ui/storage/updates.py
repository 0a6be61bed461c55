"""Installs the service worker, and lets a new version take over only on the person's click."""

import asyncio
from contextlib import suppress

import js
from pyodide.ffi import JsException

from shoal.browser.dom import button, on
from shoal.browser.ffi import Js
from shoal.editor.jobs import Jobs
from shoal.model.errors import RefusalError
from shoal.model.library import Library
from shoal.ui.shell.notices import show_banner
from shoal.ui.storage.saver import Saver
from shoal.ui.storage.stored_library import StoredLibrary

READY = "A new version of Shoal is ready."
APPLIED = "Shoal was updated in another tab. Reload this one before you go on."
UNSAVED = "Some changes are not saved. Export the workspace before you update."
PATIENCE = 30  # seconds, after which a first map is not waited for


class Updates:
    def __init__(self, jobs: Jobs, saver: Saver, stored: StoredLibrary) -> None:
        self._jobs, self._saver, self._stored = jobs, saver, stored
        self._workers: Js = getattr(js.navigator, "serviceWorker", None)
        self._registration: Js = None
        self._is_wanted = self._is_controlled = False

    async def wait_for_first_map(self, library: Library) -> None:
        """Not at all if the service worker is installed already."""
        has_map = asyncio.Event()

        async def look() -> None:
            if library.items or (self._workers and self._workers.controller):
                has_map.set()

        await look()
        self._jobs.before_ready.append(look)
        with suppress(TimeoutError):
            await asyncio.wait_for(has_map.wait(), PATIENCE)

    async def register(self) -> None:
        if not (workers := self._workers):
            return
        self._is_controlled = bool(workers.controller)
        on(workers, "controllerchange", lambda _: self._on_takeover())
        try:
            self._registration = await workers.register("service-worker.js")
        except JsException:  # offline, or a private window: Shoal works without it
            return
        if self._registration:
            on(self._registration, "updatefound", lambda _: self._watch())
            self._watch()

    def _watch(self) -> None:
        if installing := self._registration.installing:
            on(installing, "statechange", lambda _: self._offer())
        self._offer()

    def _offer(self) -> None:
        if self._registration.waiting and self._registration.active:
            show_banner("update", READY, self._button("Update"))

    def _on_takeover(self) -> None:
        if self._is_wanted:
            js.location.reload()
        elif self._is_controlled:
            show_banner("update", APPLIED, self._button("Reload"))
        self._is_controlled = True

    def _button(self, label: str) -> Js:
        return button(label, lambda: self._jobs.run("Updating", self._update))

    async def _update(self) -> None:
        await self._saver.finished()
        if self._stored.has_unsaved:
            raise RefusalError(UNSAVED)
        self._is_wanted = True
        if waiting := self._registration.waiting:
            waiting.postMessage("take-over")
        else:
            js.location.reload()
