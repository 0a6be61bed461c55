"""The corrections that apply to the selection, as buttons and as keys."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct

from shoal.browser.dom import button, el, on
from shoal.browser.ffi import Js
from shoal.editor.edits import Edits
from shoal.editor.selection import Selection
from shoal.model.folders import TOOLBAR, UNSORTED
from shoal.ui.groups.moving import Mover
from shoal.ui.library import item_actions

if TYPE_CHECKING:
    from shoal.ui.groups.group_actions import GroupActions


class Intent(Enum):
    """What a key asks for, whatever is selected."""

    EDIT = auto()
    MOVE = auto()
    GROUP = auto()
    REMOVE = auto()


class SelectionAction(Struct, frozen=True):
    label: str
    run: Callable[[], object]
    intent: Intent | None = None


class SelectionActions:
    def __init__(
        self,
        edits: Edits,
        selection: Selection,
        mover: Mover,
        groups: Callable[[], "GroupActions"],
        sort_unsorted: Callable[[], object],
        sort_by_topic: Callable[[str], object],
    ) -> None:
        self._edits, self._selection, self._mover, self._groups = edits, selection, mover, groups
        self._sort_unsorted, self._sort_by_topic = sort_unsorted, sort_by_topic
        self._was_clicked = False

    def offers(self, intent: Intent) -> bool:
        return any(action.intent is intent for action in self._actions())

    def run(self, intent: Intent) -> None:
        for action in self._actions():
            if action.intent is intent:
                action.run()

    def section(self) -> Js | None:
        buttons = [button(action.label, action.run) for action in self._actions()]
        row = el("div", *buttons, class_="row selection-actions")
        return el("section", row) if buttons else None

    def ignore_double_clicks(self, panel: Js) -> None:
        """The second click would act again, or on whatever has taken the button's place."""

        def guard(event: Js) -> None:
            if event.detail < 2:
                self._was_clicked = bool(event.target.closest(".selection-actions button"))
            elif self._was_clicked:
                event.preventDefault()
                event.stopPropagation()

        for kind in ("mousedown", "click"):
            on(panel, kind, guard, capture=True)

    def _actions(self) -> list[SelectionAction]:
        selection = self._selection
        if selection.keys:
            return self._on_items(selection.keys)
        return [] if selection.group is None else self._on_group(selection.group)

    def _on_items(self, keys: frozenset[str]) -> list[SelectionAction]:
        edits, mover, entries = self._edits, self._mover, self._selection.entries
        regroup = partial(
            self._groups().ask_new_name, partial(mover.move_to_new, keys, entries=entries)
        )
        actions = [
            SelectionAction("Move to…", partial(mover.ask_where, keys, entries), Intent.MOVE),
            SelectionAction("New group", regroup, Intent.GROUP),
            SelectionAction(
                "Remove", partial(item_actions.remove, edits, keys, entries), Intent.REMOVE
            ),
        ]
        if only := self._selection.only:
            edit = partial(item_actions.edit, edits, only)
            actions.insert(0, SelectionAction("Edit", edit, Intent.EDIT))
        return actions

    def _on_group(self, group: str) -> list[SelectionAction]:
        groups, tree = self._groups(), self._edits.store.tree
        select = SelectionAction(
            "Select its items", lambda: self._selection.select_entries(tree.entries(group))
        )
        if group == TOOLBAR:
            return [select]
        if group == UNSORTED:
            return [SelectionAction("Sort them…", self._sort_unsorted), select]
        return [
            SelectionAction("Rename", partial(groups.rename, group), Intent.EDIT),
            SelectionAction("Merge into…", partial(groups.merge, group)),
            SelectionAction("Split", partial(groups.split, group)),
            SelectionAction("Sort by topic…", partial(self._sort_by_topic, group)),
            SelectionAction("Move to…", partial(groups.move, group), Intent.MOVE),
            SelectionAction("New subgroup", partial(groups.create, group)),
            select,
            SelectionAction("Delete", partial(groups.delete, group), Intent.REMOVE),
        ]
