"""Adds the Review to the views, and its summary to the notice after an import."""

from typing import TYPE_CHECKING

from shoal.browser.dom import el
from shoal.browser.ffi import Js
from shoal.editor.edits import Edits
from shoal.editor.lazy import Lazy
from shoal.editor.selection import Selection
from shoal.editor.store import Diff
from shoal.ui.groups.moving import Mover
from shoal.ui.library.importer import Importer
from shoal.ui.review import notice
from shoal.ui.review.opener import REVIEW_VIEW, ReviewOpener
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
    element = el("section", id="review", aria_label="Review")

    @Lazy
    def view() -> "ReviewView":
        from shoal.ui.review.view import ReviewView

        return ReviewView(element, edits, mover, selection, shell.keys, shell.frames)

    def after_import(step: Diff) -> Js | None:
        if not element.hidden:
            view().start_afresh()
        return notice.proposals_part(edits, step, review.open)

    shell.views.add(REVIEW_VIEW, element, lambda: view().show(review.take_kind()))
    shell.views.changed.listen(lambda _: notice.dismiss())
    edits.store.changed.listen(lambda diff: notice.dismiss() if diff.origin == "history" else None)
    importer.report_parts.append(after_import)
