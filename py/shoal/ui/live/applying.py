"""Apply and Revert: their buttons, the preview, and what came of them."""

from collections.abc import Awaitable, Callable
from functools import partial
from time import monotonic

from shoal.browser.dom import button, el, find, on
from shoal.browser.ffi import Js
from shoal.editor.change_list import ChangeList
from shoal.editor.edits import Edits
from shoal.editor.live import LiveBookmarks, RunResult
from shoal.language.wording import REMOVED_NAME, counted
from shoal.live.journal import Plan, title_of
from shoal.live.summary import as_previewed, doubts_about, summary
from shoal.model.errors import RefusalError
from shoal.tree.differences import Step
from shoal.ui.library.comparison import panes
from shoal.ui.live.news import NEWS
from shoal.ui.shell.dialogs import open_dialog
from shoal.ui.shell.menus import add_entry
from shoal.ui.shell.notices import dismiss, hide_banner, notify, show_banner
from shoal.ui.storage.stored_library import StoredLibrary

NOTHING = "The browser has your bookmarks as Shoal shows them."
NO_APPLY = "There is no Apply to revert."
IN_SAMPLE = "The sample cannot be applied to your browser. Leave it first."
NOT_STORED = "Shoal's storage could not be opened, so it could not revert what it changes."
ASSURANCE = (
    "Bookmarks are moved, so they keep their dates, tags and keywords. Nothing is deleted, and "
    "Revert puts it all back. If the browser syncs, your other devices follow."
)
TAGS_STAY = "Firefox keeps tags by address, so a link with a new address has none."
PROGRESS_INTERVAL = 0.1  # seconds
MOST_REFUSALS_SHOWN = 50

Progress = Callable[[int, int], object]


class Applying:
    def __init__(self, edits: Edits, stored: StoredLibrary, live: LiveBookmarks) -> None:
        self._jobs, self._stored, self._live = edits.jobs, stored, live
        self._library = edits.library
        self._shown: Plan | None = None
        self._dialog: Js = None
        self._apply = _action("apply", "Apply", self.apply, class_="primary")
        self._holder = el("div", self._apply, hidden=True)
        title = "See what would change in the browser's bookmarks"
        preview = _action("preview", "Apply…", self.preview, class_="primary", title=title)
        find("[popovertarget=menu-more]").before(preview, self._holder)
        revert = "Revert the last Apply"
        self._revert = add_entry("organise", revert, self.revert, 92, data_action="revert")

    def show_state(self) -> None:
        self._revert.hidden = not self._live.can_revert
        hide_banner("apply")
        if not (journal := self._live.unfinished) or not self._stored.is_read:
            return
        if journal.stage.is_reverting:
            text, buttons = "Revert stopped half way.", [button("Finish", self.revert)]
        else:
            text = "Apply stopped half way, so the browser has some of the changes."
            buttons = [button("Finish", self.apply), button("Put back", self.revert)]
        show_banner("apply", text, *buttons)

    def preview(self) -> None:
        async def work() -> None:
            self._check_own_library()
            self._show(await self._live.plan())

        self._jobs.run("Comparing with the browser", work)

    def apply(self) -> None:
        self._start("Applying", partial(self._live.apply, self._shown), self._tell_applied)

    def revert(self) -> None:
        self._start("Reverting", self._live.revert, self._tell_reverted)

    def _start(
        self,
        label: str,
        run: Callable[[Progress], Awaitable[RunResult]],
        tell: Callable[[RunResult], object],
    ) -> None:
        shown_at = 0.0

        def progress(done: int, total: int) -> None:
            nonlocal shown_at
            if monotonic() > shown_at + PROGRESS_INTERVAL:
                shown_at = monotonic()
                self._jobs.show_progress(f"{label}: {done:,} of {total:,} changes", done / total)

        async def work() -> None:
            try:
                self._check_own_library()
                if (result := await run(progress)).is_done:
                    tell(result)
            finally:
                self.show_state()

        self._close()
        hide_banner("apply")
        for notice in ("apply", NEWS):
            dismiss(notice)
        self._jobs.run(label, work, stop=self._live.stop)

    def _check_own_library(self) -> None:
        if not self._stored.is_read:
            raise RefusalError(IN_SAMPLE if self._stored.in_sample else NOT_STORED)

    def _show(self, plan: Plan) -> None:
        self._close()
        if not plan.operations:
            notify(NOTHING, name="apply")
            return
        dismiss("apply")
        before, after = as_previewed(plan.before), as_previewed(plan.after)
        is_readdressed = any(each.step is Step.EDIT for each in plan.operations)
        warning = f" {TAGS_STAY}" if is_readdressed and plan.before.browser == "firefox" else ""
        dialog = open_dialog(
            "What changes in your browser",
            el("p", el("b", summary(plan)), " ", doubts_about(plan, self._library), id="account"),
            panes(ChangeList(before, after), after),
            el("p", ASSURANCE + warning, class_="faint"),
            look="wide preview-dialog",
        )
        dialog.append(el("div", button("Cancel", self._close), self._apply, class_="preview-foot"))
        on(dialog, "close", lambda _: self._close() if self._dialog == dialog else None)
        self._dialog, self._shown = dialog, plan

    def _close(self) -> None:
        dialog, self._dialog, self._shown = self._dialog, None, None
        if dialog:
            self._holder.append(self._apply)
            dialog.close()

    def _tell_applied(self, result: RunResult) -> None:
        journal = self._live.journal
        if not (journal and (result.made or result.spared or result.refused)):
            notify(NOTHING, name="apply")
            return
        text = "Applied to the browser."
        if journal.plan.after.removed - journal.plan.before.removed:
            text += f" What was removed is in “{REMOVED_NAME}”, which you can empty."
        _tell(text, result, el("div", button("Revert", self.revert), class_="row"))

    def _tell_reverted(self, result: RunResult) -> None:
        if not (result.made or result.spared or result.refused):
            notify(NO_APPLY, name="apply")
            return
        _tell("Reverted in the browser. Shoal keeps its tree, to correct and apply again.", result)


def _tell(text: str, result: RunResult, *offer: Js) -> None:
    lines = [
        el("li", "The browser refused ", el("b", title_of(node)), f": {reason}")
        for node, reason in result.refused[:MOST_REFUSALS_SHOWN]
    ]
    if rest := result.refused[MOST_REFUSALS_SHOWN:]:
        lines.append(el("li", f"It refused {len(rest):,} more."))
    if result.spared:
        left = counted(result.spared, "change")
        lines.insert(0, el("li", f"Left out, as the browser had changed there since: {left}."))
    notify(text, el("ul", *lines) if lines else None, *offer, stays=True, name="apply")


def _action(name: str, label: str, action: Callable[[], object], **attributes: object) -> Js:
    def pressed(event: Js) -> None:
        if event.detail < 2:
            action()

    return el("button", label, type="button", data_action=name, on_click=pressed, **attributes)
