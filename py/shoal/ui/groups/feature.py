"""The outline and the details panel, and the corrections that are made from them."""

from functools import partial
from typing import TYPE_CHECKING

import js

from shoal.browser.ffi import Js
from shoal.editor.edits import Edits
from shoal.editor.lazy import Lazy
from shoal.editor.selection import Selection
from shoal.editor.store import Diff
from shoal.editor.tools.dragging import Dragging
from shoal.model.folders import TOP
from shoal.model.proposals import Why
from shoal.ui.board.canvas import BoardCanvas
from shoal.ui.groups.dragging import MapDrops, OutlineDrops
from shoal.ui.groups.moving import Mover
from shoal.ui.groups.organise_menu import OrganiseControls, edit_banned_words
from shoal.ui.groups.selection_actions import Intent, SelectionActions
from shoal.ui.library.details import SelectionSummary
from shoal.ui.library.outline import OutlinePanel
from shoal.ui.map.navigator import Navigator
from shoal.ui.map.scene import MapScene
from shoal.ui.review.opener import REVIEW_VIEW, ReviewOpener
from shoal.ui.shell.menus import add_entry
from shoal.ui.shell.panels import is_narrow
from shoal.ui.shell.scope import Scope
from shoal.ui.shell.shell import Shell
from shoal.ui.storage.stored_library import StoredLibrary

if TYPE_CHECKING:
    from shoal.ui.groups.group_actions import GroupActions
    from shoal.ui.groups.large_steps import LargeSteps
    from shoal.ui.groups.profile import GroupProfile

SHORTCUTS = {
    "F2": ("Rename the group, or edit the item", Intent.EDIT),
    "M": ("Move to another group", Intent.MOVE),
    "G": ("Make a group of the selection", Intent.GROUP),
}


def install_groups(
    edits: Edits,
    shell: Shell,
    selection: Selection,
    stored: StoredLibrary,
    board: BoardCanvas,
    map_scene: MapScene,
    navigator: Navigator,
    review: ReviewOpener,
    mover: Mover,
) -> None:
    @Lazy
    def groups() -> "GroupActions":
        from shoal.ui.groups.group_actions import GroupActions

        return GroupActions(edits, selection)

    @Lazy
    def large_steps() -> "LargeSteps":
        from shoal.ui.groups.large_steps import LargeSteps

        return LargeSteps(edits, fit_map)

    def sort(group: str = TOP) -> None:
        large_steps().sort(group)

    def open_trash() -> None:
        from shoal.ui.library.trash import Trash

        Trash(edits)

    fit_map, sort_unsorted = (
        partial(board.keep_fitted, map_scene),
        partial(review.open, Why.DOUBTFUL),
    )
    actions = SelectionActions(edits, selection, mover, groups, sort_unsorted, sort)
    _add_outline(edits, shell, selection, board, navigator, mover, actions)
    _add_details(edits, shell, selection, stored, navigator, actions)
    shell.details.add(OrganiseControls(edits, selection, fit_map, sort).section, order=21)
    MapDrops(edits, mover, selection, map_scene, board)
    add_entry("organise", "Sort by topic…", sort, 10)
    add_entry("organise", "Versions…", lambda: large_steps().list_versions(), 39)
    add_entry("organise", "New group…", lambda: groups().create(), 20)
    add_entry("organise", "New groups from a list…", lambda: groups().create_from_list(), 21)
    add_entry("organise", "Ban words from names…", partial(edit_banned_words, edits), 30)
    add_entry("organise", "Trash…", open_trash, 40)
    for chords, (description, intent) in SHORTCUTS.items():
        shell.keys.add(
            chords, description, partial(actions.run, intent), partial(actions.offers, intent)
        )
    map_scene.removing.listen(lambda _: actions.run(Intent.REMOVE))


def _add_outline(
    edits: Edits,
    shell: Shell,
    selection: Selection,
    board: BoardCanvas,
    navigator: Navigator,
    mover: Mover,
    actions: SelectionActions,
) -> None:
    def holds_still() -> bool:
        """A dragged card may be on its way to a row, and the Review needs the folders in sight."""
        return isinstance(board.router.gesture, Dragging) or shell.views.current == REVIEW_VIEW

    outline = OutlinePanel(edits.store, selection, shell.frames, holds_still)
    outline.chosen.listen(lambda _: navigator.reveal_selected())
    outline.opened.listen(lambda _: navigator.open_selected())
    shell.sidebar.add_tab("Groups", outline.element, order=10)
    OutlineDrops(outline.element, edits, mover, selection)
    shell.keys.add(
        "Delete Backspace",
        "Remove what is selected",
        partial(actions.run, Intent.REMOVE),
        lambda: bool(outline.element.matches(":focus")),
        Scope.SELECTION,
    )


def _add_details(
    edits: Edits,
    shell: Shell,
    selection: Selection,
    stored: StoredLibrary,
    navigator: Navigator,
    actions: SelectionActions,
) -> None:
    details = shell.details

    @Lazy
    def profile() -> "GroupProfile":
        from shoal.ui.groups.profile import GroupProfile

        return GroupProfile(edits, navigator, details)

    def profile_section() -> Js | None:
        return None if selection.group is None else profile().section(selection.group)

    def show_if_empty(_: object) -> None:
        js.document.body.toggleAttribute("data-empty", not edits.library.items)

    def on_diff(diff: Diff) -> None:
        if diff.after.items or diff.after.folders or diff.after.entries or diff.after.settings:
            details.refresh()

    def on_selection(_: None) -> None:
        details.refresh()
        if is_narrow() and shell.views.current == "map":
            details.set_open(bool(selection.keys) or selection.group is not None)

    summary = SelectionSummary(edits.store, selection, navigator.show_group)
    details.add(summary.section, order=10)
    details.add(actions.section, order=20)
    details.add(profile_section, order=22)
    actions.ignore_double_clicks(details.element)
    edits.store.changed.listen(on_diff)
    selection.changed.listen(on_selection)
    edits.store.changed.listen(show_if_empty)
    stored.opened.listen(show_if_empty)
    details.refresh()
