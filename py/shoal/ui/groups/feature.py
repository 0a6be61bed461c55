"""Puts the corrections within reach: in the details panel, the Organise menu and on keys."""

from collections.abc import Callable
from functools import partial

from shoal.browser.dom import button, el, find
from shoal.browser.ffi import Js
from shoal.model.groups import UNSORTED
from shoal.ui.app import App
from shoal.ui.groups import group_actions, organise_menu
from shoal.ui.groups.dragging import MapDrops, OutlineDrops
from shoal.ui.groups.moving import Mover
from shoal.ui.library import item_actions
from shoal.ui.library.trash import Trash
from shoal.ui.review.duplicates import review_duplicates
from shoal.ui.review.queue import Queue
from shoal.ui.shell import undo
from shoal.ui.shell.menus import add_entry

Actions = dict[str, Callable[[], object]]

# Keys -> what they do, and the buttons that they stand for.
SHORTCUTS = {
    "F2": ("Rename the group, or edit the item", ("Rename", "Edit")),
    "M": ("Move to another group", ("Move to…",)),
    "G": ("Make a group of the selection", ("New group",)),
}
REMOVING = ("Remove", "Delete")


def install(app: App) -> None:
    mover = Mover(app)
    MapDrops(app, mover)
    OutlineDrops(app, mover)
    for label, action in (
        ("Sort the loose ends…", partial(Queue, app, mover)),
        ("Review duplicates…", partial(review_duplicates, app)),
        ("New group…", partial(group_actions.create, app)),
        ("Ban words from names…", partial(organise_menu.edit_banned_words, app)),
        ("Trash…", partial(Trash, app)),
    ):
        add_entry("organise", label, action)
    undo.install(app)

    def run(labels: tuple[str, ...]) -> None:
        for label, action in _actions(app, mover).items():
            if label in labels:
                action()

    def in_outline() -> bool:
        return bool(find("#outline").matches(":focus"))

    for keys, (description, labels) in SHORTCUTS.items():
        app.keys.add(keys, description, partial(run, labels), lambda: bool(_actions(app, mover)))
    app.keys.add("Delete Backspace", "Remove what is selected", partial(run, REMOVING), in_outline)
    app.map.removing.listen(lambda _: run(REMOVING))
    app.details.add(lambda: _buttons(_actions(app, mover)), order=20)
    app.details.add(partial(organise_menu.controls, app), order=20)


def _actions(app: App, mover: Mover) -> Actions:
    keys, group = app.selection.keys, app.selection.group
    if keys:
        only = app.selection.only
        editing: Actions = {"Edit": partial(item_actions.edit, app, only)} if only else {}
        regroup = partial(mover.move_to_new, keys)
        return editing | {
            "Move to…": partial(mover.ask_where, keys),
            "New group": partial(group_actions.ask_name, "New group", "Create", regroup),
            "Remove": partial(item_actions.remove, app, keys),
        }
    if group is None:
        return {}
    select = partial(app.selection.select, app.store.tree.members(group))
    if group == UNSORTED:
        return {"Sort them…": partial(Queue, app, mover), "Select its items": select}
    return {
        "Rename": partial(group_actions.rename, app, group),
        "Merge into…": partial(group_actions.merge, app, group),
        "Split": partial(group_actions.split, app, group),
        "Move to…": partial(group_actions.move, app, group),
        "New subgroup": partial(group_actions.create, app, group),
        "Select its items": select,
        "Delete": partial(group_actions.delete, app, group),
    }


def _buttons(actions: Actions) -> Js | None:
    buttons = [button(label, action) for label, action in actions.items()]
    return el("section", el("div", *buttons, class_="row")) if buttons else None
