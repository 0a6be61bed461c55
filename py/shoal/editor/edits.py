"""How a feature changes the library."""

import asyncio
from collections.abc import Callable

from shoal.editor.consistency import is_whole
from shoal.editor.history import History
from shoal.editor.jobs import Jobs
from shoal.editor.signal import Signal
from shoal.editor.store import Diff, Origin, Store
from shoal.editor.unfinished import needs_worker, split_lifted
from shoal.editor.work_in_hand import WorkInHand
from shoal.editor.worker import Worker
from shoal.model.cards import Card
from shoal.model.errors import RefusalError
from shoal.model.library import Changes, Library
from shoal.protocol.jobs.groups import ORGANISE

Command = Callable[[Library], Changes]
PendingEdit = asyncio.Future[Diff | None]  # None if it failed, was cancelled or changed nothing


class Edits:
    def __init__(self, store: Store, history: History, jobs: Jobs, worker: Worker) -> None:
        self.store, self.history, self.jobs, self.worker = store, history, jobs, worker
        self.library = store.library
        self.in_hand = WorkInHand(jobs)
        self.postponed: Signal[asyncio.Future[bool]] = Signal()  # an edit that waits for the worker
        self._last_postponed: asyncio.Future[bool] | None = None
        self._is_mending = False
        store.changed.listen(lambda _: self.mend())
        jobs.cancelled.listen(lambda _: worker.abandon())

    def edit(self, label: str, command: Command, origin: Origin = "person") -> Diff | None:
        """Make a change at once. The label names it in the Undo button."""
        return self.jobs.now(lambda: self.store.commit(command(self.library), label, origin))

    def reorganise(self, label: str, command: Command, origin: Origin = "person") -> PendingEdit:
        """As `edit`, with the worker filing, naming and placing what the change leaves without.

        A change that takes items out of their groups, as Re-cluster does, cannot be shown before
        the worker has answered. It takes its turn as a job. The command may run more than once.
        """

        def start() -> PendingEdit:
            self.store.check_writable()
            changes = command(self.library)
            made, lifted = split_lifted(self.library, changes)
            # The last choice of a setting must be the one that stands.
            would_overtake = made.settings and self._is_any_postponed()
            if not made or would_overtake or needs_worker(self.library, changes):
                return self._postpone(label, command, origin)
            step = None
            self.jobs.run(label, lambda: self._finish(step, lifted))  # ahead of `mend`
            step = self.store.commit(made, label, origin)
            return _settled(step)

        return self.jobs.now(start) or _settled(None)

    def once_made(self, edit: PendingEdit, then: Callable[[Diff], object]) -> None:
        """At once if the edit is made already, and never if it comes to nothing."""

        async def follow() -> None:
            if step := await edit:
                then(step)

        if not edit.done():
            self.jobs.run("", follow)
        elif step := edit.result():
            then(step)

    def take_back(self, step: Diff) -> None:
        """Undo this step and no other."""
        if step not in self.history.done:
            raise RefusalError("That change can no longer be undone from here.")
        if step is not self.history.done[-1]:
            raise RefusalError("Other changes have followed. Undo those first.")
        self.history.undo()

    def mend(self) -> None:
        """Have the worker file and place any item that lacks a group or a card."""

        async def work() -> None:
            self._is_mending = False
            if not is_whole(self.library) and not self.store.read_only:
                self.store.commit(await self.worker.call(ORGANISE, Changes()), origin="agent")

        if not self._is_mending and not is_whole(self.library):
            self._is_mending = True
            self.jobs.run("", work)

    def _is_any_postponed(self) -> bool:
        return self._last_postponed is not None and not self._last_postponed.done()

    def _postpone(self, label: str, command: Command, origin: Origin) -> PendingEdit:
        edit = PendingEdit()

        async def work() -> None:
            self.store.check_writable()
            changes = await self.worker.call_afresh(ORGANISE, lambda: command(self.library))
            edit.set_result(self.store.commit(changes, label, origin))

        job = self._last_postponed = self.jobs.run(label, work, cancellable=True)
        job.add_done_callback(lambda _: None if edit.done() else edit.set_result(None))
        self.postponed.send(job)
        return edit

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


def _settled(step: Diff | None) -> PendingEdit:
    edit = PendingEdit()
    edit.set_result(step)
    return edit
