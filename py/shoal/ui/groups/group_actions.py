"""What can be done to a group."""

from collections.abc import Callable
from functools import partial

from shoal.browser.dom import on
from shoal.browser.ffi import Js
from shoal.editor.commands import groups
from shoal.editor.edits import Edits
from shoal.editor.selection import Selection
from shoal.model.folders import ROOTS, TOP
from shoal.protocol.jobs.groups import SPLIT_GROUP
from shoal.protocol.jobs.names import NAME_CHOICES
from shoal.ui.groups.drawing import draw_items
from shoal.ui.groups.moving import new_group_id
from shoal.ui.groups.name_forms import NameForm, ask_names
from shoal.ui.groups.picker import group_paths, pick
from shoal.ui.shell.failures import spawn
from shoal.ui.shell.notices import notify
from shoal.ui.shell.undo import offer_undo


class GroupActions:
    def __init__(self, edits: Edits, selection: Selection) -> None:
        self._edits, self._store, self._selection = edits, edits.store, selection
        self._splitting: set[str] = set()

    def rename(self, group: str) -> None:
        def apply(name: str) -> None:
            self._edits.edit("Rename", partial(groups.rename, group_id=group, name=name))

        async def offer_names() -> None:
            form.offer(await self._edits.worker.call(NAME_CHOICES, group))

        library = self._edits.library
        parent, name = library.groups[group].above, library.groups[group].name
        check = partial(groups.free_name, library, parent=parent, group_id=group)
        form = NameForm("Rename the group", "Rename", check, apply, name)
        spawn(offer_names)

    def ask_new_name(self, apply: Callable[[str], object], parent: str = TOP) -> NameForm:
        check = partial(groups.free_name, self._edits.library, parent=parent)
        return NameForm("New subgroup" if parent else "New group", "Create", check, apply)

    def create(self, parent: str = TOP) -> None:
        def apply(name: str) -> None:
            group = new_group_id()
            command = partial(groups.create, group_id=group, name=name, parent=parent)
            self._edits.edit("New group", command)
            if group in self._edits.library.groups:
                self._selection.select(group=group)
                draw_items(self._edits, [group])

        def on_paste(event: Js) -> None:
            if "\n" in (text := event.clipboardData.getData("text/plain")).strip():
                event.preventDefault()
                form.dialog.close()
                self.create_from_list(parent, text)

        form = self.ask_new_name(apply, parent)
        on(form.box, "paste", on_paste)

    def create_from_list(self, parent: str = TOP, text: str = "") -> None:
        def apply(paths: list[tuple[str, ...]]) -> None:
            command = partial(groups.create_paths, paths=paths, parent=parent)
            if not (made := sorted(command(self._edits.library).folders.keys() - ROOTS)):
                notify("All of those groups are there already.")
            elif self._edits.edit("New groups", command):
                draw_items(self._edits, made)

        ask_names(apply, text)

    def merge(self, group: str) -> None:
        def apply(target: str) -> None:
            self._selection.select(group=target)
            self._edits.reorganise("Merge", partial(groups.merge, source=group, target=target))

        tree = self._store.tree
        pick(f"Merge “{tree.name(group)}” into", "Merge", group_paths(tree, group), apply)

    def move(self, group: str) -> None:
        def apply(parent: str) -> None:
            command = partial(groups.move_group, group_id=group, parent=parent)
            self._edits.reorganise("Move group", command)

        tree = self._store.tree
        choices = {TOP: "The top level"} | group_paths(tree, group)
        pick(f"Move “{tree.name(group)}” inside", "Move", choices, apply)

    def split(self, group: str) -> None:
        async def work() -> None:
            store = self._store
            store.check_writable()
            step = store.commit(await self._edits.worker.call(SPLIT_GROUP, group), "Split")
            if step and group in store.library.groups:
                parts = ", ".join(f"“{store.tree.name(p)}”" for p in store.tree.children[group])
                offer_undo(self._edits, f"“{store.tree.name(group)}” now holds {parts}.", step)

        if group not in self._splitting:
            self._splitting.add(group)
            done = self._edits.jobs.run("Splitting", work, cancellable=True)
            done.add_done_callback(lambda _: self._splitting.discard(group))

    def delete(self, group: str) -> None:
        tree, parent = self._store.tree, self._edits.library.groups[group].above
        text = f"Deleted “{tree.name(group)}”. Its items are in “{tree.name(parent)}”."
        deleted = self._edits.reorganise("Delete group", partial(groups.delete, group_id=group))
        self._edits.once_made(deleted, partial(offer_undo, self._edits, text))
