"""Sort by topic, and going back to a version. Each shows what it would do first."""

from collections.abc import Awaitable, Callable
from functools import partial
from time import time

import js

from shoal.browser.dom import button, el, find
from shoal.browser.ffi import options
from shoal.editor.edits import Command, Edits
from shoal.editor.rebase import StaleError, rebased_result
from shoal.language.wording import counted
from shoal.model.errors import RefusalError
from shoal.model.library import Changes, Library
from shoal.model.sources import Version
from shoal.protocol.jobs.groups import ORGANISE, SORT_BY_TOPIC
from shoal.tree.snapshots import snapshot_of
from shoal.tree.versions import go_back
from shoal.ui.library.comparison import Comparison
from shoal.ui.shell.dialogs import open_dialog
from shoal.ui.shell.undo import offer_undo

KEPT = "The tree as it is now stays under Organise › Versions."
ABOUT_VERSIONS = (
    "The tree as it stood before each large step. Going back keeps what you have saved or "
    "written since."
)
CHANGED = "The library has changed since the preview was made, so nothing was done. Try again."


class LargeSteps:
    def __init__(self, edits: Edits, fit_map: Callable[[], object]) -> None:
        self._edits, self._fit_map = edits, fit_map

    def sort(self, group: str) -> None:
        """One group, or everything."""
        what = f"“{self._edits.store.tree.name(group)}”" if group else "everything"
        work = partial(self._edits.worker.call, SORT_BY_TOPIC, group)
        self._offer(f"Sort {what} by topic", "Sort by topic", "Sorted by topic.", work)

    def list_versions(self) -> None:
        def choose(key: str) -> None:
            def work() -> Awaitable[Changes]:
                ask = partial(go_back, edits.library, key, int(time()))
                return edits.worker.call_afresh(ORGANISE, ask)

            dialog.close()
            self._offer(f"Go back: {versions[key].label}", "Go back", "Went back.", work)

        def forget(key: str) -> None:
            dialog.close()
            edits.edit("Delete version", lambda _: Changes(versions={key: None}))
            self.list_versions()

        edits = self._edits
        versions = edits.library.versions
        rows = (
            el(
                "div",
                el("span", versions[key].label, el("br"), el("small", _facts(versions[key]))),
                button("Preview…", partial(choose, key)),
                button("Delete", partial(forget, key)) if versions[key].is_kept else None,
            )
            for key in sorted(versions, key=lambda key: -versions[key].at)
        )
        listing = (
            el("div", *rows, class_="checklist") if versions else el("p", "There is none yet.")
        )
        dialog = open_dialog(
            "Versions", el("div", el("p", ABOUT_VERSIONS), listing, class_="stack")
        )

    def _offer(
        self, title: str, verb: str, done: str, work: Callable[[], Awaitable[Changes]]
    ) -> None:
        async def preview() -> None:
            edits.store.check_writable()
            if not find("dialog.large-step"):  # a second press asks for the same
                changes = await work()
                self._show(title, verb, partial(self._make, verb, done), changes)

        edits = self._edits
        edits.jobs.run("Preparing the preview", preview, cancellable=True)

    def _show(
        self, title: str, verb: str, make: Callable[[Command], None], changes: Changes
    ) -> None:
        def fitted(library: Library) -> Changes:
            try:
                return rebased_result(changes, base, library)
            except StaleError:
                raise RefusalError(CHANGED) from None

        def confirm() -> None:
            if dialog.open:  # a second click may arrive before it is removed
                dialog.close()
                make(fitted)

        base, after = self._edits.library.copy(), self._edits.library.copy()
        after.apply(changes)
        comparison = Comparison(snapshot_of(base), snapshot_of(after))
        summary = el("b", comparison.summary or "No folder changes, and no link moves.")
        content = el("p", summary, " ", KEPT), comparison.panes("Now", "After")
        dialog = open_dialog(title, *content, look="wide preview-dialog large-step")
        buttons = button("Cancel", lambda: dialog.close()), button(verb, confirm, class_="primary")
        dialog.append(el("div", *buttons, class_="preview-foot"))

    def _make(self, label: str, done: str, command: Command) -> None:
        if step := self._edits.edit(label, command):
            offer_undo(self._edits, done, step)
            self._edits.jobs.run("", self._fit_map)


def _facts(version: Version) -> str:
    folders = counted(version.folders, "folder")
    if version.is_kept:  # from before there were versions, so it has no time
        return folders
    when = js.Date.new(float(version.at)).toLocaleString(
        None, options(dateStyle="medium", timeStyle="short")
    )
    return f"{when} · {folders}"
