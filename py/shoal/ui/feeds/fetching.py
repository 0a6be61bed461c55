"""Fetching in the background, with a row of progress, and then merging what came."""

from collections.abc import Awaitable, Callable
from time import time

import js

from shoal.browser.dom import button, el, find, on
from shoal.browser.ffi import Js
from shoal.browser.network import FetchChannel
from shoal.browser.site_access import SiteAccess
from shoal.editor.edits import Edits
from shoal.editor.jobs import Work
from shoal.model.feeds import Feed
from shoal.model.settings import PROXY
from shoal.protocol.job import Job
from shoal.protocol.jobs.imports import Imported
from shoal.protocol.jobs.web import MERGE_DOWNLOADED, REFRESH, Asked, Downloaded, Fetch, Refresh
from shoal.ui.feeds.entries import remove_expired
from shoal.ui.shell.failures import spawn
from shoal.ui.storage.stored_library import StoredLibrary

KEPT_ELSEWHERE = "The other tab has fetched something that is not added yet."


class Fetches:
    def __init__(
        self,
        edits: Edits,
        stored: StoredLibrary,
        accept: Callable[[Imported, str, Js | None], object],
        other_ways: Callable[[], object],
    ) -> None:
        self._edits = edits
        self._stored, self._accept, self._other_ways = stored, accept, other_ways
        self._running: dict[object, FetchChannel] = {}  # by what was asked
        self._kept: set[Work] = set()  # merges that failed or were cancelled
        self._access = SiteAccess()
        self._rows = el("div", id="fetches")
        find("#progress").after(self._rows)
        on(js.window, "beforeunload", self._ask_before_leaving)
        edits.in_hand.obstacles.append(lambda: KEPT_ELSEWHERE if self._kept else "")
        edits.in_hand.finishers.append(self._stop_all)

    def add(self, label: str, job: Job[Fetch[Asked], Downloaded], asked: Asked) -> None:
        """Something new, which goes to the person's own library and not to the sample."""
        access = self._access.ask()

        async def start() -> None:
            await self._stored.leave_sample()
            self.start(label, job, asked, access=access)

        async def ask() -> None:
            if await self._stored.may_leave_sample():
                self._edits.jobs.run("", start)

        spawn(ask)

    def refresh(self, *feeds: Feed) -> None:
        self.start("Refresh", REFRESH, Refresh(feeds), then=lambda: remove_expired(self._edits))

    def start(
        self,
        label: str,
        job: Job[Fetch[Asked], Downloaded],
        asked: Asked,
        other_ways: Callable[[], object] | None = None,
        then: Callable[[], object] = lambda: None,
        access: Awaitable[bool] | None = None,
    ) -> None:
        """A request that is already on its way is not made twice."""
        if asked in self._running:
            return
        granted = access or self._access.ask()
        is_for_sample = self._stored.in_sample
        text, bar = el("span", label, role="status"), el("progress", aria_label=label)

        def show(words: str, fraction: float) -> None:
            text.textContent, bar.value = words, fraction

        channel = self._running[asked] = FetchChannel(show)
        stop = button("Stop", channel.stop, title="Keep what has arrived")
        self._rows.append(row := el("div", text, bar, stop, class_="floating fetch"))

        async def merge(downloaded: Downloaded) -> None:
            if not is_for_sample:  # which may have been opened since
                await self._stored.leave_sample()
            self._edits.store.check_writable()
            offer = _offer(other_ways or self._other_ways) if downloaded.was_blocked else None
            self._accept(await self._edits.worker.call(MERGE_DOWNLOADED, downloaded), label, offer)
            then()

        async def fetch() -> None:
            try:
                self._edits.store.check_writable()
                proxy, has_access = PROXY.get(self._edits.library), await granted
                request = Fetch(asked, int(time()), proxy, channel.name, has_access)
                downloaded = await self._edits.worker.call(job, request)
                self._merge_or_keep(label, lambda: merge(downloaded))
            finally:
                del self._running[asked]
                channel.close()
                row.remove()

        spawn(fetch)

    def _merge_or_keep(self, label: str, merge: Work) -> None:
        """What was fetched is dropped only once it is merged, or when the person says so."""
        merged = self._edits.jobs.run(label, merge, cancellable=True)
        merged.add_done_callback(lambda _: None if merged.result() else self._keep(label, merge))

    def _keep(self, label: str, merge: Work) -> None:
        def discard() -> None:
            self._kept.discard(merge)
            row.remove()

        def retry() -> None:
            discard()
            self._merge_or_keep(label, merge)

        self._kept.add(merge)
        text = el("span", f"{label}: fetched, but not added.", role="status")
        buttons = button("Try again", retry), button("Discard", discard)
        self._rows.append(row := el("div", text, *buttons, class_="floating fetch"))

    def _stop_all(self) -> bool:
        for channel in self._running.values():
            channel.stop()
        return bool(self._running)

    def _ask_before_leaving(self, event: Js) -> None:
        """A crawl may hold minutes of work. A refresh is quickly done again."""
        if self._kept or not all(isinstance(asked, Refresh) for asked in self._running):
            event.preventDefault()


def _offer(other_ways: Callable[[], object]) -> Js:
    return el("div", button("Other ways to read it…", other_ways), class_="row")
