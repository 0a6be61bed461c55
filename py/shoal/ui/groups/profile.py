"""A group's profile in the details panel. Each part of it searches or leads somewhere."""

from collections.abc import Iterable, Sequence
from functools import partial

import js

from shoal.browser.dom import Child, button, el, find, on
from shoal.browser.ffi import Js
from shoal.editor.commands import group_details
from shoal.editor.edits import Edits
from shoal.editor.group_facts import YearBar, commonest, year_bars
from shoal.editor.store import Diff
from shoal.language.wording import counted
from shoal.model.folders import UNSORTED
from shoal.protocol.jobs.groups import DESCRIBE_GROUP, GroupDescription
from shoal.protocol.queries import Clause
from shoal.ui.library.details import group_chips
from shoal.ui.library.icons import icon_markup
from shoal.ui.map.navigator import Navigator
from shoal.ui.shell.dialogs import labelled, open_form
from shoal.ui.shell.failures import spawn
from shoal.ui.shell.panels import Details


class GroupProfile:
    def __init__(self, edits: Edits, navigator: Navigator, details: Details) -> None:
        self._edits, self._store = edits, edits.store
        self._navigator, self._details = navigator, details
        self._described: dict[str, GroupDescription] = {}  # blank while the worker is at it
        self._store.changed.listen(self._forget)

    def section(self, group: str) -> Js:
        library, described = self._store.library, self._description(group)
        items = [library.items[key] for key in self._store.tree.members(group)]
        related = [other for other in described.related if other in library.groups]
        parts = {
            "Key phrases": _chips(
                _search_chip(phrase, Clause(phrase)) for phrase in described.phrases
            ),
            "Most typical": self._central(
                [key for key in described.central if key in library.items]
            ),
            "Sites": _counted_chips("site", commonest(item.site for item in items)),
            "Authors": _counted_chips(
                "author", commonest(a for item in items for a in item.authors)
            ),
            "Years": _histogram(year_bars(items)),
            "Related": group_chips(self._store, related, self._navigator.show_group),
        }
        known = (el("div", el("h3", title), part) for title, part in parts.items() if part)
        own = self._own_parts(group) if group != UNSORTED else ()
        return el("section", *known, *own, class_="profile")

    def _description(self, group: str) -> GroupDescription:
        async def describe() -> None:
            described = await self._edits.worker.call(DESCRIBE_GROUP, group)
            if self._described.get(group) is blank:
                self._described[group] = described
                self._details.refresh()

        if group not in self._described:
            self._described[group] = blank = GroupDescription()
            spawn(describe)
        return self._described[group]

    def _forget(self, diff: Diff) -> None:
        if diff.after.entries:
            self._described.clear()

    def _central(self, item_ids: Sequence[str]) -> Js | None:
        rows = []
        for key in item_ids:
            item = self._store.library.items[key]
            title = el("span", item.label, dir="auto")
            rows.append(
                row := button(title, partial(self._navigator.show_item, key), title=item.label)
            )
            row.insertAdjacentHTML("afterbegin", str(icon_markup(self._store, item)))
        return el("div", *rows, class_="typical") if rows else None

    def _own_parts(self, group_id: str) -> list[Child]:
        group = self._store.library.groups[group_id]
        shown = el("input", type="checkbox", checked=not group.is_left_out)
        on(
            shown,
            "change",
            lambda _: self._edits.edit(
                "Pictures",
                partial(group_details.leave_out, group_id=group_id, is_left_out=not shown.checked),
            ),
        )
        moves = (
            button(
                label,
                partial(
                    self._edits.edit,
                    "Order",
                    partial(group_details.shift, group_id=group_id, step=step),
                ),
                disabled=not group_details.neighbour(self._store.library, group_id, step),
            )
            for label, step in (("Move up", -1), ("Move down", 1))
        )
        note = button(
            "Edit note" if group.note else "Add note", partial(self._write_note, group_id)
        )
        return [el("div", note, *moves, class_="row"), el("label", shown, " Show in PNG and SVG")]

    def _write_note(self, group_id: str) -> None:
        def save() -> None:
            command = partial(group_details.write_note, group_id=group_id, note=note.value)
            self._edits.edit("Note", command)

        note = el("textarea", self._store.library.groups[group_id].note, rows=6)
        open_form(self._store.tree.name(group_id), "Save", save, labelled("Note", note))


def _search(clause: Clause) -> None:
    box = find("#search")
    box.value = str(clause)
    box.dispatchEvent(js.Event.new("input"))


def _search_chip(label: str, clause: Clause, count: Child = None) -> Js:
    chip = button(label, partial(_search, clause), class_="chip", dir="auto")
    if count:
        chip.append(count)
    return chip


def _counted_chips(field: str, counts: Iterable[tuple[str, int]]) -> Js | None:
    return _chips(
        _search_chip(text, Clause(text, field), el("small", f"{n:,}")) for text, n in counts
    )


def _chips(chips: Iterable[Js]) -> Js | None:
    return el("div", *made, class_="chips") if (made := list(chips)) else None


def _histogram(bars: Sequence[YearBar]) -> Js | None:
    if not bars:
        return None
    tallest, buttons = max(bar.count for bar in bars), []
    for bar in bars:
        label, style = f"{bar.span}: {counted(bar.count, 'item')}", f"--share:{bar.count / tallest}"
        search = partial(_search, Clause(bar.span, "year"))
        buttons.append(
            button(None, search, title=label, aria_label=label, style=style, disabled=not bar.count)
        )
    ends = (el("small", str(year)) for year in sorted({bars[0].first, bars[-1].last}))
    return el("div", el("div", *buttons), el("p", *ends), class_="years")
