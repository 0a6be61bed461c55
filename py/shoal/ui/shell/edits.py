"""How a feature changes the library."""

import asyncio
from collections.abc import Callable

from shoal.browser.dom import button, el
from shoal.browser.worker_client import WorkerClient
from shoal.editor.history import History
from shoal.editor.store import Origin, Store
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

    def edit(
        self, label: str, command: Command, origin: Origin = "person"
    ) -> "asyncio.Future[bool]":
        """Make a change. The label names it in the Undo button."""
        return self.jobs.run("", lambda: self.store.commit(command(self.library), label, origin))

    def reorganise(
        self, label: str, command: Command, origin: Origin = "person"
    ) -> "asyncio.Future[bool]":
        """As `edit`, with the worker filing, naming and placing what the change leaves without."""
        return self.jobs.run(
            label, lambda: self.organise(command(self.library), label, origin), cancellable=True
        )

    async def organise(self, changes: Changes, label: str, origin: Origin = "person") -> None:
        """As `reorganise`, from inside a job."""
        self.store.check_writable()
        self.store.commit(await self.worker.call(ORGANISE, changes), label, origin)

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

            action = button("Undo", lambda: self.jobs.run("", undo))
            notice = notify(text, el("div", action, class_="row"), name="undo")

        self.jobs.run("", offer)
