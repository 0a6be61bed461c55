"""How a feature changes the library."""

import asyncio
from collections.abc import Callable
from functools import partial

from shoal.browser.dom import button, el
from shoal.browser.worker_client import WorkerClient
from shoal.editor.consistency import is_whole
from shoal.editor.history import History
from shoal.editor.signal import Signal
from shoal.editor.store import Diff, Origin, Store
from shoal.editor.unfinished import needs_worker, split_lifted
from shoal.model.cards import Card
from shoal.model.errors import RefusalError
from shoal.model.library import Changes, Library
from shoal.protocol.jobs.groups import ORGANISE
from shoal.ui.shell.jobs import Jobs
from shoal.ui.shell.notices import notify

Command = Callable[[Library], Changes]


class Edits:
    def __init__(self, store: Store, history: History, jobs: Jobs, worker: WorkerClient) -> None:
        self.store, self.history, self.jobs, self.worker = store, history, jobs, worker
        self.library = store.library
        self.postponed: Signal[asyncio.Future[bool]] = Signal()  # an edit that waits for the worker
        self._last_postponed: asyncio.Future[bool] | None = None
        self._is_mending = False
        store.changed.listen(lambda _: self.mend())

    def edit(
        self, label: str, command: Command, origin: Origin = "person"
    ) -> "asyncio.Future[bool]":
        """Make a change at once. The label names it in the Undo button."""
        return self.jobs.now(lambda: self.store.commit(command(self.library), label, origin))

    def reorganise(
        self, label: str, command: Command, origin: Origin = "person"
    ) -> "asyncio.Future[bool]":
        """As `edit`, with the worker filing, naming and placing what the change leaves without.

        A change that takes items out of their groups, as Re-cluster does, cannot be shown before
        the worker has answered. It takes its turn as a job. The command may run more than once.
        """
        waiting: list[asyncio.Future[bool]] = []

        def start() -> None:
            self.store.check_writable()
            changes = command(self.library)
            made, lifted = split_lifted(self.library, changes)
            # The last choice of a setting must be the one that stands.
            would_overtake = made.settings and self._is_any_postponed()
            if made and not would_overtake and not needs_worker(self.library, changes):
                step = None
                self.jobs.run(label, lambda: self._finish(step, lifted))  # ahead of `mend`
                step = self.store.commit(made, label, origin)
            else:
                work = partial(self._organise, command, label, origin)
                waiting.append(job := self.jobs.run(label, work, cancellable=True))
                self._last_postponed = job
                self.postponed.send(job)

        started = self.jobs.now(start)
        return waiting[0] if waiting else started

    async def organise(self, changes: Changes, label: str, origin: Origin = "person") -> None:
        """As `reorganise`, from inside a job. Nothing changes until the worker has answered."""
        self.store.check_writable()
        self.store.commit(await self.worker.call(ORGANISE, changes), label, origin)

    def mend(self) -> None:
        """Have the worker file and place any item that lacks a group or a card."""

        async def work() -> None:
            self._is_mending = False
            if not is_whole(self.library) and not self.store.read_only:
                await self.organise(Changes(), "", "agent")

        if not self._is_mending and not is_whole(self.library):
            self._is_mending = True
            self.jobs.run("", work)

    def _is_any_postponed(self) -> bool:
        return self._last_postponed is not None and not self._last_postponed.done()

    async def _organise(self, command: Command, label: str, origin: Origin) -> None:
        self.store.check_writable()
        changes = await self.worker.call_afresh(ORGANISE, lambda: command(self.library))
        self.store.commit(changes, label, origin)

    async def _finish(self, step: Diff | None, lifted: dict[str, Card]) -> None:
        """Place the cards that follow an edit, as a part of the same undo step."""

        def stands() -> bool:
            return step is not None and (step.origin != "person" or step in self.history.done)

        def ask() -> Changes:
            untouched = (key for key, card in lifted.items() if self.library.cards.get(key) == card)
            return Changes(cards=dict.fromkeys(untouched))

        if step and stands() and (ask() or not is_whole(self.library)):
            changes = await self.worker.call_afresh(ORGANISE, ask)
            if stands() and (rest := self.store.commit(changes, step.label, "agent")):
                step.extend(rest)

    def offer_undo(self, change: "asyncio.Future[bool]", text: str) -> None:
        """Once a change is made, say so, with a button that takes back just that change."""
        history = self.history

        def offer() -> None:
            if not (change.result() and history.done):
                return
            made = history.done[-1]

            def undo() -> None:
                notice.remove()
                if not history.done or history.done[-1] is not made:
                    raise RefusalError("Other changes have followed. Undo those first.")
                history.undo()

            action = button("Undo", lambda: self.jobs.now(undo))
            notice = notify(text, el("div", action, class_="row"), name="undo")

        if change.done():
            offer()
        else:
            self.jobs.run("", offer)
