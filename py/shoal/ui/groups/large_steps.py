"""Sort by topic, and going back to a version. Each shows what it would do first."""

from collections.abc import Awaitable, Callable
from functools import partial
from time import time
from typing import NamedTuple

import js

from shoal.browser.dom import button, el, find
from shoal.browser.ffi import options
from shoal.editor.change_list import ChangeList
from shoal.editor.edits import Edits
from shoal.editor.rebase import as_previewed
from shoal.language.wording import counted
from shoal.model.folders import MAIN
from shoal.model.library import Changes
from shoal.model.sources import Version
from shoal.protocol.jobs.groups import ORGANISE, SORT_BY_TOPIC
from shoal.tree.snapshots import snapshot_of
from shoal.tree.versions import go_back, is_large
from shoal.ui.library.comparison import panes
from shoal.ui.shell.dialogs import open_dialog
from shoal.ui.shell.undo import offer_undo

KEPT = " The tree as it is now stays under Organise › Versions."
ABOUT_VERSIONS = (
    "The tree as it stood before each large step. Going back keeps what you have saved or "
    "written since."
)


class LargeStep(NamedTuple):
    title: str
    verb: str
    done: str
    work: Callable[[], Awaitable[Changes]]
    folder: str = MAIN  # that it stays within


class LargeSteps:
    def __init__(self, edits: Edits, fit_map: Callable[[], object]) -> None:
        self._edits, self._fit_map = edits, fit_map

    def sort(self, group: str) -> None:
        """One group, or everything."""
        what = f"“{self._edits.store.tree.name(group)}”" if group else "everything"
        work = partial(self._edits.worker.call, SORT_BY_TOPIC, group)
        words = f"Sort {what} by topic", "Sort by topic", f"Sorted {what} by topic."
        self._offer(LargeStep(*words, work, group or MAIN))

    def list_versions(self) -> None:
        def choose(key: str) -> None:
            def ask() -> Changes:
                return go_back(edits.library, key, int(time()))

            dialog.close()
            work = partial(edits.worker.call_afresh, ORGANISE, ask)
            self._offer(LargeStep(versions[key].label, "Go back", "The tree is as it was.", work))

        def forget(key: str) -> None:
            dialog.close()
            if step := edits.edit("Delete version", lambda _: Changes(versions={key: None})):
                offer_undo(edits, "Deleted the version.", step)

        edits, versions = self._edits, self._edits.library.versions.copy()
        rows = [
            el(
                "div",
                el("span", versions[key].label, el("br"), el("small", _facts(versions[key]))),
                button("Delete", partial(forget, key)) if versions[key].is_kept else None,
                button("Preview…", partial(choose, key)),
            )
            for key in sorted(versions, key=lambda key: -versions[key].at)
        ]
        listing = el("div", *rows, class_="checklist") if rows else el("p", "There is none yet.")
        dialog = open_dialog("Versions", el("p", ABOUT_VERSIONS), listing)

    def _offer(self, step: LargeStep) -> None:
        async def preview() -> None:
            self._edits.store.check_writable()
            if not find("dialog.large-step"):  # a second press asks for the same
                self._show(step, await step.work())

        self._edits.jobs.run("Preparing the preview", preview, cancellable=True)

    def _show(self, step: LargeStep, changes: Changes) -> None:
        def confirm() -> None:
            if dialog.open:  # a second click may arrive before it is removed
                dialog.close()
                if made := edits.edit(step.verb, partial(as_previewed, changes, base)):
                    offer_undo(edits, step.done, made)
                    edits.jobs.run("", self._fit_map)

        edits = self._edits
        base, after = edits.library.copy(), edits.library.copy()
        is_kept = is_large(after, after.apply(changes))
        change_list = ChangeList(snapshot_of(base), result := snapshot_of(after))
        summary = el("b", change_list.summary or "No folder changes, and no link moves.")
        content = el("p", summary, KEPT * is_kept), panes(change_list, result, step.folder)
        dialog = open_dialog(step.title, *content, look="wide preview-dialog large-step")
        cancel = button("Cancel", lambda: dialog.close())
        dialog.append(
            el("div", cancel, button(step.verb, confirm, class_="primary"), class_="preview-foot")
        )


def _facts(version: Version) -> str:
    folders = counted(version.folders, "folder")
    if version.is_kept:  # from before there were versions, so it has no time
        return folders
    style = options(dateStyle="medium", timeStyle="short")
    return f"{js.Date.new(float(version.at)).toLocaleString(None, style)} · {folders}"
