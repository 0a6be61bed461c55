"""Moving items between groups, and proposing more of the same."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Collection
from functools import partial

import js

from shoal.browser.dom import button, el
from shoal.editor.commands import groups
from shoal.model.groups import TOP, UNSORTED
from shoal.model.library import Changes, Library
from shoal.model.tree import UNSORTED_NAME
from shoal.model.wording import counted
from shoal.protocol.jobs.groups import FOLLOWERS, Moved
from shoal.ui.app import App
from shoal.ui.groups.picker import group_paths, pick
from shoal.ui.shell.dialogs import open_form
from shoal.ui.shell.notices import notify

LEAST_TO_LEARN_FROM = 2  # items moved to one group


def new_group_id() -> str:
    return str(js.crypto.randomUUID())


class Mover:
    def __init__(self, app: App) -> None:
        self._app = app
        self._moved: defaultdict[str, set[str]] = defaultdict(set)  # by the group they went to
        self._declined: set[tuple[str, str]] = set()

    def ask_where(
        self, item_ids: Collection[str], then: Callable[[], object] = lambda: None
    ) -> None:
        def after(move: Callable[[Collection[str], str], None], choice: str) -> None:
            move(item_ids, choice)
            then()

        pick(
            f"Move {counted(len(item_ids), 'item')} to",
            "Move",
            group_paths(self._app) | {UNSORTED: UNSORTED_NAME},
            partial(after, self.move),
            partial(after, self.move_to_new),
        )

    def move(self, item_ids: Collection[str], group: str) -> None:
        command = partial(groups.move_items, item_ids=item_ids, group_id=group)
        self.learn(item_ids, group, self._app.reorganise("Move", command))

    def move_to_new(self, item_ids: Collection[str], name: str, parent: str = TOP) -> None:
        group = new_group_id()

        def command(library: Library) -> Changes:
            draft = library.copy()
            draft.apply(changes := groups.create(library, group, name, parent))
            changes.update(groups.move_items(draft, item_ids, group))
            return changes

        self.learn(item_ids, group, self._app.reorganise("New group", command))

    def learn(self, item_ids: Collection[str], group: str, move: "asyncio.Future[bool]") -> None:
        """Queue a proposal behind a move."""

        async def propose() -> None:
            tree = self._app.store.tree
            self._moved[group].update(item_ids)
            taught = tuple(sorted(k for k in self._moved[group] if tree.group_of(k) == group))
            if move.result() and group != UNSORTED and len(taught) >= LEAST_TO_LEARN_FROM:
                found = await self._app.worker.call(FOLLOWERS, Moved(group, taught))
                if fresh := [key for key in found if (key, group) not in self._declined]:
                    self._offer(fresh, group)

        self._app.jobs.run("", propose)

    def _offer(self, item_ids: list[str], group: str) -> None:
        name = self._app.store.tree.name(group)

        def review() -> None:
            notice.remove()
            self._review(item_ids, group, name)

        text = f"{counted(len(item_ids), 'similar item')} may belong in “{name}” too."
        notice = notify(text, el("div", button("Review", review), class_="row"), name="followers")

    def _review(self, item_ids: list[str], group: str, name: str) -> None:
        items, tree = self._app.library.items, self._app.store.tree
        ticks = {
            key: el("input", type="checkbox", checked=True) for key in item_ids if key in items
        }
        rows = (
            el(
                "label",
                tick,
                el("span", items[key].label),
                el("small", tree.name(tree.group_of(key))),
            )
            for key, tick in ticks.items()
        )

        def accept() -> None:
            self._declined.update((key, group) for key, tick in ticks.items() if not tick.checked)
            self.move([key for key, tick in ticks.items() if tick.checked], group)

        open_form(f"Move to “{name}”", "Move these", accept, el("div", *rows, class_="checklist"))
