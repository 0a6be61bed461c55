"""Moving items between groups, and proposing more of the same."""

from collections import defaultdict
from collections.abc import Callable, Collection
from functools import partial

import js

from shoal.browser.dom import button, el
from shoal.editor.commands import groups
from shoal.editor.edits import Edits
from shoal.language.wording import counted
from shoal.model.folders import UNSORTED, UNSORTED_NAME
from shoal.model.library import Changes, Library
from shoal.protocol.jobs.review import PROPOSE_SIMILAR, MovedItems
from shoal.ui.groups.picker import group_paths, pick
from shoal.ui.shell.notices import notify

LEAST_TO_LEARN_FROM = 2  # items moved to one group


def new_group_id() -> str:
    return str(js.crypto.randomUUID())


class Mover:
    def __init__(self, edits: Edits, open_review: Callable[[], object]) -> None:
        self._edits, self._open_review = edits, open_review
        self._moved: defaultdict[str, set[str]] = defaultdict(set)  # by the group they went to

    def ask_where(self, item_ids: Collection[str], entries: Collection[str] = ()) -> None:
        pick(
            f"Move {counted(len(item_ids), 'item')} to",
            "Move",
            group_paths(self._edits.store.tree) | {UNSORTED: UNSORTED_NAME},
            partial(self.move, item_ids, entries=entries),
            partial(self.move_to_new, item_ids, entries=entries),
        )

    def move(self, item_ids: Collection[str], group: str, entries: Collection[str] = ()) -> None:
        command = partial(groups.move_items, item_ids=item_ids, group_id=group, entry_ids=entries)
        move = self._edits.reorganise("Move", command)
        self._edits.once_made(move, lambda _: self.learn(item_ids, group))

    def move_to_new(
        self, item_ids: Collection[str], name: str, entries: Collection[str] = ()
    ) -> None:
        group = new_group_id()

        def command(library: Library) -> Changes:
            draft = library.copy()
            draft.apply(changes := groups.create(library, group, name))
            changes.update(groups.move_items(draft, item_ids, group, entries))
            return changes

        move = self._edits.reorganise("New group", command)
        self._edits.once_made(move, lambda _: self.learn(item_ids, group))

    def learn(self, item_ids: Collection[str], group: str) -> None:
        """Propose a move that was made for similar items too."""
        store = self._edits.store

        async def propose() -> None:
            self._moved[group].update(item_ids)
            taught = tuple(sorted(k for k in self._moved[group] if store.tree.group_of(k) == group))
            if group != UNSORTED and len(taught) >= LEAST_TO_LEARN_FROM:
                changes = await self._edits.worker.call(PROPOSE_SIMILAR, MovedItems(group, taught))
                store.commit(changes, origin="agent")
                if changes.proposals and group in store.library.groups:
                    self._offer(len(changes.proposals), store.tree.name(group))

        self._edits.jobs.run("", propose)

    def _offer(self, count: int, name: str) -> None:
        def review() -> None:
            notice.remove()
            self._open_review()

        text = f"{counted(count, 'similar item')} may belong in “{name}” too."
        notice = notify(text, el("div", button("Review", review), class_="row"), name="followers")
