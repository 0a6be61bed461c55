"""Adds the Review to the views, and its summary to the notice after an import."""

from functools import cache
from typing import TYPE_CHECKING

from shoal.browser.dom import el
from shoal.browser.ffi import Js
from shoal.model.library import Changes
from shoal.ui.app import App
from shoal.ui.review import notice
from shoal.ui.review.opener import REVIEW_VIEW

if TYPE_CHECKING:
    from shoal.ui.review.view import ReviewView


def install(app: App) -> None:
    element = el("section", id="review", aria_label="Review")

    @cache
    def view() -> "ReviewView":
        from shoal.ui.review.view import ReviewView

        return ReviewView(element, app.edits, app.mover, app.selection, app.keys, app.frames)

    def after_import(changes: Changes) -> Js | None:
        if not element.hidden:
            view().start_afresh()
        return notice.proposals_part(app.edits, changes, app.review.open)

    app.views.add(REVIEW_VIEW, element, lambda: view().show(app.review.take_kind()))
    app.views.changed.listen(lambda _: notice.dismiss())
    app.store.changed.listen(lambda diff: notice.dismiss() if diff.origin == "history" else None)
    app.report_parts.append(after_import)
