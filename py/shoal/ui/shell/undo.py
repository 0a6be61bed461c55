"""The Undo and Redo buttons and keys."""

import asyncio
from collections.abc import Callable, Sequence

from shoal.browser.dom import button, el, find, on
from shoal.editor.store import Diff
from shoal.model.errors import RefusalError
from shoal.ui.app import App
from shoal.ui.shell.menus import add_entry
from shoal.ui.shell.notices import notify


def install(app: App) -> None:
    history = app.history
    _add(app, "Undo", "Ctrl+Z", history.undo, history.done)
    _add(app, "Redo", "Ctrl+Shift+Z Ctrl+Y", history.redo, history.undone)


def offer_undo(app: App, change: "asyncio.Future[bool]", text: str) -> None:
    """Once a queued change is made, say so, with a button that takes back just that change."""

    def offer() -> None:
        if not (change.result() and app.history.done):
            return
        made = app.history.done[-1]

        def undo() -> None:
            notice.remove()
            if not app.history.done or app.history.done[-1] is not made:
                raise RefusalError("Other changes have followed. Undo those first.")
            app.history.undo()

        action = button("Undo", lambda: app.jobs.run("", undo))
        notice = notify(text, el("div", action, class_="row"), name="undo")

    app.jobs.run("", offer)


def _add(app: App, verb: str, keys: str, step: Callable[[], None], steps: Sequence[Diff]) -> None:
    def run() -> None:
        app.jobs.run("", step)

    def refresh() -> None:
        tool.disabled = entry.disabled = not steps
        tool.title = entry.textContent = f"{verb}: {steps[-1].label}" if steps else verb

    tool, entry = find(f"#{verb.lower()}"), add_entry("organise", verb, run, disabled=True)
    on(tool, "click", lambda _: run())
    app.keys.add(keys, verb, run)
    app.store.changed.listen(lambda _: app.frames.request(refresh))
