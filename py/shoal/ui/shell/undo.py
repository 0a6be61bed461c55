"""The Undo and Redo buttons and keys."""

import asyncio
from collections.abc import Callable, Sequence

from shoal.browser.dom import find, on
from shoal.editor.store import Diff
from shoal.ui.app import App
from shoal.ui.shell.menus import add_entry


def install(app: App) -> None:
    history = app.history
    _add(app, "Undo", "Ctrl+Z", history.undo, history.done)
    _add(app, "Redo", "Ctrl+Shift+Z Ctrl+Y", history.redo, history.undone)


def offer_undo(app: App, change: "asyncio.Future[bool]", text: str) -> None:
    app.edits.offer_undo(change, text)


def _add(app: App, verb: str, keys: str, step: Callable[[], None], steps: Sequence[Diff]) -> None:
    def run() -> None:
        app.jobs.now(step)

    def refresh() -> None:
        tool.disabled = entry.disabled = not steps
        tool.title = entry.textContent = f"{verb}: {steps[-1].label}" if steps else verb

    tool, entry = (
        find(f"#{verb.lower()}"),
        add_entry("organise", verb, run, 90 + (verb == "Redo"), disabled=True),
    )
    on(tool, "click", lambda _: run())
    app.keys.add(keys, verb, run)
    app.store.changed.listen(lambda _: app.frames.request(refresh))
