"""Adds the Review to the views, and its summary to the notice after an import."""

from typing import TYPE_CHECKING

from shoal.browser.dom import el, find, on
from shoal.browser.ffi import Js
from shoal.editor.edits import Edits
from shoal.editor.lazy import Lazy
from shoal.editor.review.decisions import decisions
from shoal.editor.selection import Selection
from shoal.editor.store import Diff
from shoal.tree.open_proposals import repairs
from shoal.ui.groups.moving import Mover
from shoal.ui.library.importer import Importer
from shoal.ui.review import notice
from shoal.ui.review.opener import REVIEW_VIEW, AtOnce, ReviewOpener
from shoal.ui.shell.shell import Shell

if TYPE_CHECKING:
    from shoal.ui.review.view import ReviewView


def install_review(
    edits: Edits,
    shell: Shell,
    selection: Selection,
    importer: Importer,
    review: ReviewOpener,
    mover: Mover,
) -> None:
    at_once = AtOnce()
    element = el("section", at_once.safe, at_once.listed, id="review", aria_label="Review")

    @Lazy
    def view() -> "ReviewView":
        from shoal.ui.review.view import ReviewView

        return ReviewView(element, edits, mover, selection, shell.keys, shell.frames, at_once)

    def after_import(step: Diff) -> Js | None:
        if not element.hidden:
            view().start_afresh()
        return notice.proposals_part(edits, step, review.open)

    def accept(event: Js) -> None:
        is_safe = event.currentTarget == at_once.safe
        edits.jobs.now(
            lambda: view().accept_at_once(only_safe=is_safe) if event.detail < 2 else None
        )

    def count() -> None:
        if element.hidden:  # or else the Review counts what it lists
            waiting = decisions(edits.library, repairs(edits.library))
            find("[data-view=review]").dataset.count = len(waiting)

    def on_diff(diff: Diff) -> None:
        if diff.origin == "history":
            notice.dismiss()
        if diff.after.proposals or diff.after.entries or diff.after.folders:
            shell.frames.request(count)

    on(at_once.safe, "click", accept)
    on(at_once.listed, "click", accept)
    shell.views.add(REVIEW_VIEW, element, lambda: view().show(review.take_kind()))
    shell.views.changed.listen(lambda _: notice.dismiss())
    shell.views.changed.listen(lambda _: shell.frames.request(count))
    edits.store.changed.listen(on_diff)
    importer.report_parts.append(after_import)
