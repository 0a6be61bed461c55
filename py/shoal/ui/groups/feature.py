"""The outline and the details panel, and the corrections that are made from them."""

from functools import partial

import js

from shoal.editor.store import Diff
from shoal.editor.tools.dragging import Dragging
from shoal.model.proposals import Why
from shoal.ui.app import App
from shoal.ui.groups.dragging import MapDrops, OutlineDrops
from shoal.ui.groups.group_actions import GroupActions
from shoal.ui.groups.organise_menu import OrganiseControls, edit_banned_words
from shoal.ui.groups.selection_actions import Intent, SelectionActions
from shoal.ui.library.details import SelectionSummary
from shoal.ui.library.outline import OutlinePanel
from shoal.ui.library.trash import Trash
from shoal.ui.review.opener import REVIEW_VIEW
from shoal.ui.shell.menus import add_entry
from shoal.ui.shell.panels import is_narrow
from shoal.ui.shell.scope import Scope

SHORTCUTS = {
    "F2": ("Rename the group, or edit the item", Intent.EDIT),
    "M": ("Move to another group", Intent.MOVE),
    "G": ("Make a group of the selection", Intent.GROUP),
}


def install(app: App) -> None:
    edits = app.edits
    groups = GroupActions(edits, app.selection)
    sort_unsorted = partial(app.review.open, Why.DOUBTFUL)
    actions = SelectionActions(edits, app.selection, app.mover, groups, sort_unsorted)
    _add_outline(app, actions)
    _add_details(app, actions)
    MapDrops(edits, app.mover, app.selection, app.map, app.board)
    add_entry("organise", "New group…", groups.create, 20)
    add_entry("organise", "New groups from a list…", groups.create_from_list, 21)
    add_entry("organise", "Ban words from names…", partial(edit_banned_words, edits), 30)
    add_entry("organise", "Trash…", partial(Trash, edits), 40)
    for keys, (description, intent) in SHORTCUTS.items():
        app.keys.add(
            keys, description, partial(actions.run, intent), partial(actions.offers, intent)
        )
    app.map.removing.listen(lambda _: actions.run(Intent.REMOVE))


def _add_outline(app: App, actions: SelectionActions) -> None:
    def holds_still() -> bool:
        """A dragged card may be on its way to a row, and the Review needs the folders in sight."""
        return isinstance(app.board.router.gesture, Dragging) or app.views.current == REVIEW_VIEW

    outline = OutlinePanel(app.store, app.selection, app.frames, holds_still)
    outline.chosen.listen(lambda _: app.navigator.reveal_selected())
    outline.opened.listen(lambda _: app.navigator.open_selected())
    app.sidebar.add_tab("Groups", outline.element, order=10)
    OutlineDrops(outline.element, app.edits, app.mover, app.selection)
    app.keys.add(
        "Delete Backspace",
        "Remove what is selected",
        partial(actions.run, Intent.REMOVE),
        lambda: bool(outline.element.matches(":focus")),
        Scope.SELECTION,
    )


def _add_details(app: App, actions: SelectionActions) -> None:
    details, selection = app.details, app.selection

    def show_if_empty(_: object) -> None:
        js.document.body.toggleAttribute("data-empty", not app.library.items)

    def on_diff(diff: Diff) -> None:
        if diff.after.items or diff.after.groups or diff.after.filings or diff.after.settings:
            details.refresh()

    def on_selection(_: None) -> None:
        details.refresh()
        if is_narrow() and app.views.current == "map":
            details.set_open(bool(selection.keys) or selection.group is not None)

    fit_map = partial(app.board.keep_fitted, app.map)
    summary = SelectionSummary(app.store, selection, app.navigator.show_group)
    details.add(summary.section, order=10)
    details.add(actions.section, order=20)
    details.add(OrganiseControls(app.edits, selection, details, fit_map).section, order=21)
    actions.ignore_double_clicks(details.element)
    app.store.changed.listen(on_diff)
    selection.changed.listen(on_selection)
    app.store.changed.listen(show_if_empty)
    app.stored.opened.listen(show_if_empty)
    details.refresh()
