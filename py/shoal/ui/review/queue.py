"""A keyboard queue of the items that are unsorted or in doubt."""

from functools import partial
from time import time

from shoal.browser.dom import button, el, fill, on
from shoal.browser.ffi import Js
from shoal.editor.commands import groups, items
from shoal.model.groups import UNSORTED
from shoal.model.library import Library
from shoal.model.wording import as_path
from shoal.protocol.jobs.groups import BEST_GROUPS
from shoal.ui.app import App
from shoal.ui.groups.moving import Mover
from shoal.ui.shell.dialogs import open_dialog
from shoal.ui.shell.keys import chord
from shoal.ui.shell.links import link_to

LOOK_AHEAD = 50  # items whose best groups are fetched at a time


def waiting(library: Library) -> list[str]:
    """Unsorted items first. Headlines come and go, so they are left out."""
    unsure = [
        (filing.group != UNSORTED, library.items[key].label.casefold(), key)
        for key, filing in library.filings.items()
        if not filing.by_person
        and (filing.doubtful or filing.group == UNSORTED)
        and (library.items[key].kind != "entry" or library.items[key].starred)
    ]
    return [key for *_, key in sorted(unsure)]


class Queue:
    def __init__(self, app: App, mover: Mover) -> None:
        self._app, self._mover = app, mover
        self._keys = waiting(app.library)
        self._place = 0
        self._best: dict[str, list[str]] = {}
        self._body = el("div", class_="stack queue", tabindex=-1, aria_live="polite")
        self._dialog = open_dialog("Sort the loose ends", self._body)
        on(self._dialog, "keydown", self._on_key)
        self._go(0)

    def _go(self, step: int) -> None:
        self._app.jobs.run("", partial(self._show, step))

    async def _show(self, step: int) -> None:
        library = self._app.library
        self._place = min(max(self._place + step, 0), len(self._keys))
        while (key := self._current) and key not in library.items:
            self._place += 1
        if key and key not in self._best:
            ahead = [k for k in self._keys[self._place :][:LOOK_AHEAD] if k in library.items]
            self._best |= await self._app.worker.call(BEST_GROUPS, ahead)
        fill(self._body, *(self._sheet(key) if key else [el("p", "Nothing is left to sort.")]))
        self._body.focus()

    @property
    def _current(self) -> str | None:
        return self._keys[self._place] if self._place < len(self._keys) else None

    def _choices(self, key: str) -> list[str]:
        return [group for group in self._best.get(key, ()) if group in self._app.library.groups]

    def _sheet(self, key: str) -> list[Js]:
        item, tree = self._app.library.items[key], self._app.store.tree
        now = as_path(tree.names(tree.group_of(key))) or tree.name(UNSORTED)
        choices = (
            self._button(as_path(tree.names(group)), str(number))
            for number, group in enumerate(self._choices(key), 1)
        )
        others = {"K": "Keep", "M": "Other…", "Delete": "Remove", "←": "Back", "→": "Skip"}
        return [
            el("small", f"{self._place + 1:,} of {len(self._keys):,} · now in {now}"),
            el("h3", link_to(item.url, item.label), dir="auto"),
            el("p", item.url or "", class_="address"),
            el("p", item.text[:240], class_="faint"),
            el("div", *choices, class_="stack choices"),
            el("div", *(self._button(label, key) for key, label in others.items()), class_="row"),
        ]

    def _button(self, label: str, key: str) -> Js:
        made = button(label, partial(self._press, key))
        made.prepend(el("kbd", key))
        return made

    def _on_key(self, event: Js) -> None:
        key = {"ArrowLeft": "←", "ArrowRight": "→"}.get(chord(event), chord(event))
        if key in {"1", "2", "3", "K", "M", "Delete", "←", "→", "Ctrl+Z"}:
            event.preventDefault()
            self._press(key)

    def _press(self, key: str) -> None:
        """Queued, so that quick typing acts on each item in turn."""
        self._app.jobs.run("", partial(self._act, key))

    async def _act(self, key: str) -> None:
        app, item_id = self._app, self._current
        step = {"←": -1, "Ctrl+Z": -1}.get(key, 1)
        if key == "Ctrl+Z":
            app.history.undo()
        elif item_id and key == "Delete":
            app.store.commit(items.remove(app.library, [item_id], int(time())), "Remove")
        elif item_id and key == "M":
            self._mover.ask_where([item_id], then=partial(self._go, 1))
            return
        elif item_id and key not in "←→":
            named = dict(zip("123", self._choices(item_id), strict=False))
            group = (named | {"K": app.store.tree.group_of(item_id)}).get(key)
            if group is None:
                return
            await app.organise(groups.move_items(app.library, [item_id], group), "Move")
        await self._show(step)
