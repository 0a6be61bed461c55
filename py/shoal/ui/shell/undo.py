"""The Undo and Redo buttons and keys, and Undo in a notice."""

from collections.abc import Callable, Sequence

from shoal.browser.dom import button, el, find, on
from shoal.editor.edits import Edits
from shoal.editor.store import Diff
from shoal.ui.shell.frames import Frames
from shoal.ui.shell.keys import Keys
from shoal.ui.shell.menus import add_entry
from shoal.ui.shell.notices import notify


def install_undo(edits: Edits, keys: Keys, frames: Frames) -> None:
    def add(
        verb: str,
        done: str,
        chords: str,
        step: Callable[[], None],
        steps: Sequence[Diff],
        order: int,
    ) -> None:
        def take_step() -> None:
            if steps:
                label = steps[-1].label
                step()
                notify(f"{done}: {label}" if label else f"{done}.", name="undo")

        def run() -> None:
            edits.jobs.now(take_step)

        def refresh() -> None:
            tool.disabled = entry.disabled = not steps
            tool.title = entry.textContent = f"{verb}: {steps[-1].label}" if steps else verb

        tool = find(f"#{verb.lower()}")
        entry = add_entry("organise", verb, run, order, disabled=True)
        on(tool, "click", lambda _: run())
        keys.add(chords, verb, run)
        edits.store.changed.listen(lambda _: frames.request(refresh))

    history = edits.history
    add("Undo", "Undone", "Ctrl+Z", history.undo, history.done, order=90)
    add("Redo", "Redone", "Ctrl+Shift+Z Ctrl+Y", history.redo, history.undone, order=91)


def offer_undo(edits: Edits, text: str, step: Diff) -> None:
    """Say what a step did, with a button that takes back just that step."""

    def undo() -> None:
        notice.remove()
        edits.take_back(step)

    action = button("Undo", lambda: edits.jobs.now(undo))
    notice = notify(text, el("div", action, class_="row"), name="undo")
