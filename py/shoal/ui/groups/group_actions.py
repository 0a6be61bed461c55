"""What can be done to the selected group."""

from collections.abc import Callable
from functools import partial

from shoal.browser.dom import el
from shoal.editor.commands import groups
from shoal.model.groups import TOP
from shoal.protocol.jobs.groups import SPLIT_GROUP
from shoal.ui.app import App
from shoal.ui.groups.moving import new_group_id
from shoal.ui.groups.picker import group_paths, pick
from shoal.ui.shell.dialogs import labelled, open_form
from shoal.ui.shell.undo import offer_undo


def rename(app: App, group: str) -> None:
    def apply(name: str) -> None:
        app.edit("Rename", partial(groups.rename, group_id=group, name=name))

    ask_name("Rename the group", "Rename", apply, app.store.tree.name(group))


def create(app: App, parent: str = TOP) -> None:
    def apply(name: str) -> None:
        group = new_group_id()
        made = app.edit(
            "New group", partial(groups.create, group_id=group, name=name, parent=parent)
        )
        app.jobs.run("", lambda: app.selection.select(group=group) if made.result() else None)

    ask_name("New subgroup" if parent else "New group", "Create", apply)


def merge(app: App, group: str) -> None:
    def apply(target: str) -> None:
        app.selection.select(group=target)
        app.reorganise("Merge", partial(groups.merge, source=group, target=target))

    pick(f"Merge “{app.store.tree.name(group)}” into", "Merge", group_paths(app, group), apply)


def move(app: App, group: str) -> None:
    def apply(parent: str) -> None:
        app.reorganise("Move group", partial(groups.move_group, group_id=group, parent=parent))

    choices = {TOP: "The top level"} | group_paths(app, group)
    pick(f"Move “{app.store.tree.name(group)}” inside", "Move", choices, apply)


def split(app: App, group: str) -> None:
    async def work() -> None:
        app.store.check_writable()
        app.store.commit(await app.worker.call(SPLIT_GROUP, group), "Split")
        tree = app.store.tree
        parts = ", ".join(f"“{tree.name(part)}”" for part in tree.children[group])
        app.edits.offer_undo(done, f"“{tree.name(group)}” now holds {parts}.")

    done = app.jobs.run("Splitting", work, cancellable=True)


def delete(app: App, group: str) -> None:
    tree, parent = app.store.tree, app.library.groups[group].parent
    text = f"Deleted “{tree.name(group)}”. Its items are in “{tree.name(parent)}”."
    offer_undo(app, app.reorganise("Delete group", partial(groups.delete, group_id=group)), text)


def ask_name(title: str, verb: str, apply: Callable[[str], object], name: str = "") -> None:
    box = el("input", type="text", value=name, required=True, maxlength=200, autocomplete="off")
    open_form(title, verb, lambda: apply(box.value), labelled("Name", box))
